// A bfloat16 has a float's range and 8 bits of precision.
#include <cuda_bf16.h>
__device__ int bits(__nv_bfloat16 h) { return __bfloat16_as_ushort(h); }
__global__ void bfloat16_arithmetic(const int* in, int* out) {
    __nv_bfloat16 a = __float2bfloat16(in[0] / 7.0f), b = in[4], big = 1e30f * in[1];
    out[0] = bits(a); out[1] = bits(a + b); out[2] = bits(a * big); out[3] = bits(a / b); out[4] = bits(big * big); out[5] = bits(__hfma(a, b, a));
    out[6] = bits(__float2bfloat16(254.0f + in[0])); out[7] = bits(__float2bfloat16(256.0f + in[0])); out[8] = bits(__float2bfloat16_rz(256.0f + in[0]));
    out[9] = __bfloat162int_rn(a * b); out[10] = __bfloat162float(a) * 10000; out[11] = (a < b) + 2 * __hge(a, b);
    __nv_bfloat162 p = __floats2bfloat162_rn(in[2], 0.3f), q = __hfma2(p, p, __bfloat162bfloat162(a));
    out[12] = bits(q.x); out[13] = bits(__high2bfloat16(q));
    atomicAdd((__nv_bfloat162*)&out[14], p);
    atomicAdd((__nv_bfloat16*)&out[15] + 1, b);
}
