// The SIMD arithmetic on a word's halves. Each function has a row of 16 results.
__device__ const unsigned SAMPLES[8] = {0x00000000, 0x7fff7f7f, 0x80008080, 0xffffffff, 0x01ff807f, 0x12345678, 0xfedc8001, 0x7f80ff01};
__global__ void packed_halves_arithmetic(const int* in, int* out) {
    int t = threadIdx.x;
    unsigned a = SAMPLES[t % 8], b = SAMPLES[(t * in[0] + t / 8) % 8];
    unsigned results[] = {
        __vabs2(a), __vabsss2(a), __vneg2(a), __vnegss2(a), __vadd2(a, b), __vaddss2(a, b), __vaddus2(a, b),
        __vsub2(a, b), __vsubss2(a, b), __vsubus2(a, b), __vavgs2(a, b), __vavgu2(a, b), __vhaddu2(a, b),
        __vabsdiffs2(a, b), __vabsdiffu2(a, b), __vsads2(a, b), __vsadu2(a, b), __vmaxs2(a, b), __vmaxu2(a, b),
        __vmins2(a, b), __vminu2(a, b)
    };
    for (unsigned r : results) { out[t] = r; out += blockDim.x; }
}
