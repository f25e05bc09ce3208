#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <math_constants.h>
__global__ void limits(long long* whole, double* real) {
    long long all[] = {CHAR_BIT, SCHAR_MIN, CHAR_MAX, UCHAR_MAX, SHRT_MIN, USHRT_MAX, INT_MIN, UINT_MAX, LONG_MAX, LLONG_MIN,
        (long long)ULLONG_MAX, INT8_MIN, UINT8_MAX, INT16_MAX, UINT16_MAX, INT32_MIN, UINT32_MAX, INT64_MAX, (long long)SIZE_MAX,
        __float_as_int(INFINITY), __float_as_int(-CUDART_INF_F), isnan(NAN), FLT_MANT_DIG, isinf(HUGE_VALF)};
    double reals[] = {FLT_MAX, FLT_MIN, FLT_EPSILON, DBL_MAX, DBL_MIN, DBL_EPSILON, M_PI, M_E, M_SQRT2, M_LN2, M_PI_2, CUDART_PI_F};
    for (int i = 0; i < 24; i++) whole[i] = all[i];
    for (int i = 0; i < 12; i++) real[i] = reals[i];
}
