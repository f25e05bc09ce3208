// The SIMD arithmetic on a word's bytes. Each function has a row of 16 results.
__device__ const unsigned SAMPLES[8] = {0x00000000, 0x7fff7f7f, 0x80008080, 0xffffffff, 0x01ff807f, 0x12345678, 0xfedc8001, 0x7f80ff01};
__global__ void packed_bytes_arithmetic(const int* in, int* out) {
    int t = threadIdx.x;
    unsigned a = SAMPLES[t % 8], b = SAMPLES[(t * in[0] + t / 8) % 8];
    unsigned results[] = {
        __vabs4(a), __vabsss4(a), __vneg4(a), __vnegss4(a), __vadd4(a, b), __vaddss4(a, b), __vaddus4(a, b),
        __vsub4(a, b), __vsubss4(a, b), __vsubus4(a, b), __vavgs4(a, b), __vavgu4(a, b), __vhaddu4(a, b),
        __vabsdiffs4(a, b), __vabsdiffu4(a, b), __vsads4(a, b), __vsadu4(a, b), __vmaxs4(a, b), __vmaxu4(a, b),
        __vmins4(a, b), __vminu4(a, b)
    };
    for (unsigned r : results) { out[t] = r; out += blockDim.x; }
}
