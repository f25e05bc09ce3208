// A __half2 is two halves in one word, the first in the low bits.
#include <cuda_fp16.h>
__device__ int bits(__half2 h) { return __half_as_ushort(h.x) | (unsigned)__half_as_ushort(h.y) << 16; }
__global__ void half2_arithmetic(const int* in, int* out) {
    half2 a = __floats2half2_rn(in[0] / 7.0f, -in[2]), b = __float2half2_rn(in[1] + 0.1f), c = make_half2(in[3], 0.25f);
    out[0] = bits(a); out[1] = bits(a + b); out[2] = bits(a * c); out[3] = bits(a / c); out[4] = bits(-a); out[5] = bits(__hsub2(a, c));
    out[6] = bits(__hfma2(a, b, c)); out[7] = bits(__hadd2_sat(a, c)); out[8] = bits(__hmax2(a, c)); out[9] = bits(__habs2(a));
    out[10] = bits(__hcmadd(a, b, c)); out[11] = bits(__hgt2(c, b)); out[12] = __hlt2_mask(c, b); out[13] = __hbgt2(c, a) + 2 * __hbgt2(c, b);
    out[14] = (a == a) + 2 * (a != c) + 4 * (a < c);
    out[15] = bits(__lowhigh2highlow(a)); out[16] = bits(__lows2half2(a, c)); out[17] = bits(__highs2half2(a, c)); out[18] = bits(__high2half2(a));
    out[19] = bits(__halves2half2(__high2half(a), __low2half(c))); out[20] = bits(__half2half2(a.x));
    float2 f = __half22float2(a);
    out[21] = f.x * 1000 + f.y; out[22] = __low2float(c) + __high2float(c) * 100; out[23] = bits(__float22half2_rn(make_float2(f.y, f.x)));
    a += c; a *= b;
    out[24] = bits(a); out[25] = sizeof(half2) * 10 + alignof(half2);
}
