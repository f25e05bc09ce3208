// Ties, overflow and subnormals on the way to __half and back.
#include <cuda_fp16.h>
__device__ int bits(__half h) { return __half_as_ushort(h); }
__global__ void half_conversions(const int* in, int* out) {
    float one = in[0] - in[1];
    out[0] = bits(__float2half(2049 * one)); out[1] = bits(__float2half(2051 * one)); out[2] = bits(__float2half(65519 * one));
    out[3] = bits(__float2half(65520 * one)); out[4] = bits(__float2half(1e-7f * one)); out[5] = bits(__float2half(-2e-8f * one));
    out[6] = bits(__float2half_rz(-0.3f * one)); out[7] = bits(__float2half_ru(-0.3f * one)); out[8] = bits(__float2half_rd(-0.3f * one));
    out[9] = bits(__float2half_rz(1e9f * one)); out[10] = bits(__double2half(2049.00000001 * one));
    out[11] = bits(__int2half_rd(in[0] * 1367)); out[12] = bits(__uint2half_ru(in[0] * 1367)); out[13] = bits(__ll2half_rn(-in[7]));
    __half h = -2.5f * one, big = 60000 * one;
    out[14] = __half2int_rn(h); out[15] = __half2int_rz(h); out[16] = __half2int_rd(h); out[17] = __half2int_ru(h);
    out[18] = __half2uint_rn(h); out[19] = __half2short_rz(big); out[20] = (unsigned char)big; out[21] = (int)h; out[22] = bool(h);
    out[23] = __float_as_int(__half2float(__ushort_as_half(in[0]))); out[24] = __half_as_short(h);
    float f = h; double d = h;
    out[25] = f * 10 + d * 100;
    __half_raw raw = h;
    raw.x ^= 0x8000;
    out[26] = (float)__half(raw) * 10; out[27] = sizeof(half) * 10 + alignof(half);
}
