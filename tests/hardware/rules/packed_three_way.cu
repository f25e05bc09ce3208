// The DPX minima and maxima. Each function has a row of 16 results.
__device__ const unsigned SAMPLES[8] = {0x00000000, 0x7fff7f7f, 0x80008080, 0xffffffff, 0x01ff807f, 0x12345678, 0xfedc8001, 0x7f80ff01};
__global__ void packed_three_way(const int* in, int* out) {
    int t = threadIdx.x;
    unsigned a = SAMPLES[t % 8], b = SAMPLES[(t * in[0] + t / 8) % 8], c = SAMPLES[(t + in[2]) % 8];
    unsigned results[] = {
        __vimax3_u32(a, b, c), __vimax3_s16x2(a, b, c), __vimax3_u16x2(a, b, c), __vimax3_s16x2_relu(a, b, c),
        __viaddmax_u32(a, b, c), __viaddmax_s16x2(a, b, c), __viaddmax_u16x2(a, b, c),
        __viaddmax_s16x2_relu(a, b, c), __vimax_s16x2_relu(a, b), (unsigned)__vimax3_s32(a, b, c),
        (unsigned)__vimax3_s32_relu(a, b, c), (unsigned)__viaddmax_s32((int)a / 2, (int)b / 2, c),
        (unsigned)__viaddmax_s32_relu((int)a / 2, (int)b / 2, c), (unsigned)__vimax_s32_relu(a, b),
        __vimin3_u32(a, b, c), __vimin3_s16x2(a, b, c), __vimin3_u16x2(a, b, c), __vimin3_s16x2_relu(a, b, c),
        __viaddmin_u32(a, b, c), __viaddmin_s16x2(a, b, c), __viaddmin_u16x2(a, b, c),
        __viaddmin_s16x2_relu(a, b, c), __vimin_s16x2_relu(a, b), (unsigned)__vimin3_s32(a, b, c),
        (unsigned)__vimin3_s32_relu(a, b, c), (unsigned)__viaddmin_s32((int)a / 2, (int)b / 2, c),
        (unsigned)__viaddmin_s32_relu((int)a / 2, (int)b / 2, c), (unsigned)__vimin_s32_relu(a, b)
    };
    for (unsigned r : results) { out[t] = r; out += blockDim.x; }
}
