// Dot products of packed integers, and the nth set bit. Each function has a row of 16 results.
__device__ const unsigned SAMPLES[8] = {0x00000000, 0x7fff7f7f, 0x80008080, 0xffffffff, 0x01ff807f, 0x12345678, 0xfedc8001, 0x7f80ff01};
__global__ void packed_dots(const int* in, int* out) {
    int t = threadIdx.x;
    unsigned a = SAMPLES[t % 8], b = SAMPLES[(t * in[0] + t / 8) % 8], c = SAMPLES[(t + in[2]) % 8];
    unsigned results[] = {
        __dp4a(a, b, c), (unsigned)__dp4a((int)a, (int)b, (int)c), __dp2a_lo(a, b, c), (unsigned)__dp2a_lo((int)a, (int)b, (int)c),
        __dp2a_hi(a, b, c), (unsigned)__dp2a_hi((int)a, (int)b, (int)c), (unsigned)__dp4a(make_char4(a, b, -3, t), make_char4(c, 5, a >>
        8, -t), 1), __dp4a(make_uchar4(a, b, 3, t), make_uchar4(c, 5, a >> 8, t), 1u),
        (unsigned)__dp2a_lo(make_short2(a, b), make_char4(c, -5, 7, t), 1),
        __dp2a_hi(make_ushort2(a, b), make_uchar4(c, 5, 7, t), 1u), __fns(a, t, 3), __fns(b, 31 - t, -2),
        __fns(c, t, 0)
    };
    for (unsigned r : results) { out[t] = r; out += blockDim.x; }
}
