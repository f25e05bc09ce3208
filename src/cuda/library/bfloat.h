// cuda_bf16.h: what narrow.h needs to know of the format, which is the upper half of a float.
struct alignas(2) __nv_bfloat16_raw { unsigned short x; };
struct alignas(4) __nv_bfloat162_raw { unsigned short x, y; };
HD float __bfloat_bits_to_float(unsigned short bits) { return __uint_as_float((unsigned)bits << 16); }
HD unsigned short __float_to_bfloat_bits(float v) {
    unsigned bits = __float_as_uint(v), nan = -(v != v);
    return ((bits + 0x7fff + (bits >> 16 & 1)) >> 16 & ~nan) | (0x7fff & nan);
}
// An addend that is too small for even a double to keep must still break a tie.
HD double __bfloat_fma(float a, float b, float c) {
    double product = (double)a * b, sum = product + c;
    int lost = (sum == product) & (c != 0) & (fabs(sum) < INFINITY);
    return __longlong_as_double(__double_as_longlong(sum) + lost * (2 * ((c < 0) == (sum < 0)) - 1));
}
HD unsigned short __bfloat_sum(unsigned short a, unsigned short b) {
    return __float_to_bfloat_bits(__bfloat_bits_to_float(a) + __bfloat_bits_to_float(b));
}
// Starts from a guess, since a plain read would race with the other threads' sums.
#define ATOMIC_SUM(name, T, sum) \
    HD T name(T* p, T v) { \
        T old = 0; \
        for (T found; (found = atomicCAS(p, old, (T)(sum))) != old;) old = found; \
        return old; \
    }
ATOMIC_SUM(__atomic_add_bfloat, unsigned short, __bfloat_sum(old, v))
ATOMIC_SUM(__atomic_add_bfloat2, unsigned, __bfloat_sum(old, v) | (unsigned)__bfloat_sum(old >> 16, v >> 16) << 16)
struct __nv_bfloat16;
struct __nv_bfloat162;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#define HAS_BFLOAT
