// The SIMD comparisons of a word's bytes. Each function has a row of 16 results.
__device__ const unsigned SAMPLES[8] = {0x00000000, 0x7fff7f7f, 0x80008080, 0xffffffff, 0x01ff807f, 0x12345678, 0xfedc8001, 0x7f80ff01};
__global__ void packed_bytes_comparisons(const int* in, int* out) {
    int t = threadIdx.x;
    unsigned a = SAMPLES[t % 8], b = SAMPLES[(t * in[0] + t / 8) % 8];
    unsigned results[] = {
        __vcmpeq4(a, b), __vcmpne4(a, b), __vcmpges4(a, b), __vcmpgeu4(a, b), __vcmpgts4(a, b), __vcmpgtu4(a, b),
        __vcmples4(a, b), __vcmpleu4(a, b), __vcmplts4(a, b), __vcmpltu4(a, b), __vseteq4(a, b), __vsetne4(a, b),
        __vsetges4(a, b), __vsetgeu4(a, b), __vsetgts4(a, b), __vsetgtu4(a, b), __vsetles4(a, b), __vsetleu4(a, b),
        __vsetlts4(a, b), __vsetltu4(a, b)
    };
    for (unsigned r : results) { out[t] = r; out += blockDim.x; }
}
