// Ordered and unordered comparisons of __half, and the exact functions.
#include <cuda_fp16.h>
__device__ int tests(half a, half b) {
    bool all[] = {a == b, a != b, a < b, a <= b, a > b, a >= b, __heq(a, b), __hne(a, b), __hlt(a, b), __hle(a, b),
                  __hgt(a, b), __hge(a, b), __hequ(a, b), __hneu(a, b), __hltu(a, b), __hleu(a, b), __hgtu(a, b), __hgeu(a, b)};
    int mask = 0;
    for (bool holds : all) mask = mask * 2 + holds;
    return mask;
}
__global__ void half_comparisons(const int* in, int* out) {
    half a = in[0], b = in[1], zero = a - a, nan = zero / zero, inf = a / zero, part = -a / b;
    out[0] = tests(a, b); out[1] = tests(b, a); out[2] = tests(zero, -zero); out[3] = tests(a, nan); out[4] = tests(nan, nan);
    out[5] = __hisnan(nan); out[6] = __hisinf(inf); out[7] = __hisinf(-inf); out[8] = __half_as_ushort(nan);
    out[9] = (int)__hmax(nan, a); out[10] = __hisnan(__hmax_nan(nan, a));
    out[11] = (int)hfloor(part); out[12] = (int)hceil(part); out[13] = (int)htrunc(part); out[14] = (int)hrint(part);
    out[15] = __half_as_ushort(hsqrt(a)); out[16] = __half_as_ushort(hrcp(a)); out[17] = __half_as_ushort(hexp(b)); out[18] = __half_as_ushort(hlog(a));
}
