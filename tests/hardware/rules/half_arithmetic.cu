// Every operation on __half rounds to 11 bits.
#include <cuda_fp16.h>
__device__ int bits(__half h) { return __half_as_ushort(h); }
__global__ void half_arithmetic(const int* in, int* out) {
    __half a = __float2half(in[0] / 7.0f), b = __int2half_rn(in[4]), c = 0.1f;
    out[0] = bits(a + b); out[1] = bits(a - b); out[2] = bits(a * c); out[3] = bits(a / b); out[4] = bits(-a);
    out[5] = bits(__hadd(a, c)); out[6] = bits(__hsub(a, c)); out[7] = bits(__hmul(b, c)); out[8] = bits(__hdiv(b, c));
    out[9] = bits(__hfma(a, b, c)); out[10] = bits(__hadd_sat(a, b)); out[11] = bits(__hmul_sat(-a, b)); out[12] = bits(__hfma_relu(-a, b, c));
    out[13] = bits(__habs(-c)); out[14] = bits(__hmax(a, c)); out[15] = bits(__hmin(a, c));
    half sum = 2040;
    for (int i = 0; i < in[7]; i++) sum += half(1);
    out[16] = (int)sum;
    half x = a;
    x *= b; x -= c; x /= a; ++x;
    out[17] = bits(x--); out[18] = bits(x);
    out[19] = bits(b * half(6000)); out[20] = bits(c * half(0.0001f));
}
