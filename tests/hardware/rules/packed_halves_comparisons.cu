// The SIMD comparisons of a word's halves. Each function has a row of 16 results.
__device__ const unsigned SAMPLES[8] = {0x00000000, 0x7fff7f7f, 0x80008080, 0xffffffff, 0x01ff807f, 0x12345678, 0xfedc8001, 0x7f80ff01};
__global__ void packed_halves_comparisons(const int* in, int* out) {
    int t = threadIdx.x;
    unsigned a = SAMPLES[t % 8], b = SAMPLES[(t * in[0] + t / 8) % 8];
    unsigned results[] = {
        __vcmpeq2(a, b), __vcmpne2(a, b), __vcmpges2(a, b), __vcmpgeu2(a, b), __vcmpgts2(a, b), __vcmpgtu2(a, b),
        __vcmples2(a, b), __vcmpleu2(a, b), __vcmplts2(a, b), __vcmpltu2(a, b), __vseteq2(a, b), __vsetne2(a, b),
        __vsetges2(a, b), __vsetgeu2(a, b), __vsetgts2(a, b), __vsetgtu2(a, b), __vsetles2(a, b), __vsetleu2(a, b),
        __vsetlts2(a, b), __vsetltu2(a, b)
    };
    for (unsigned r : results) { out[t] = r; out += blockDim.x; }
}
