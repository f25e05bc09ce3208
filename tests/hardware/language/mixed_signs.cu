#include <stdint.h>
__global__ void mixed_signs(const int* in, long long* out) {
    int i = in[threadIdx.x]; unsigned u = 3; long l = i; size_t z = 5; uint16_t h = 65535;
    long long* o = out + 22 * threadIdx.x;
    *o++ = i < u; *o++ = l < u; *o++ = i < z; *o++ = i < h;
    *o++ = i / u; *o++ = i % u; *o++ = l / u; *o++ = i / z; *o++ = i % (int)z;
    *o++ = i >> u; *o++ = (unsigned)i >> 1LL; *o++ = u << 30ull; *o++ = -u;
    *o++ = i < 0 ? i : u; *o++ = i < 0 ? l : u; *o++ = threadIdx.x - 1; *o++ = warpSize - 33;
    *o++ = -2147483648 < 0; *o++ = -0x80000000 < 0; *o++ = 0xffffffff + 1 + (4294967295 + 1);
    i /= u; *o++ = i;
    *o++ = (uint64_t)(int8_t)l ^ (int64_t)(uint32_t)l ^ UINT64_C(1) << 40;
}
