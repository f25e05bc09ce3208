#define LIMIT(name, value) static DC T name() { return value; }
// Those of a binary floating-point type with `P` digits, whose largest value is below 2 to the `E`.
#define FLOAT_FACTS(P, E) \
    static constexpr bool is_specialized = true, is_signed = true, is_integer = false, is_exact = false, \
        is_bounded = true, is_modulo = false, is_iec559 = true, has_infinity = true, has_quiet_NaN = true, \
        has_signaling_NaN = true; \
    static constexpr int radix = 2, digits = P, digits10 = (P - 1) * 30103 / 100000, \
        max_digits10 = 2 + P * 30103 / 100000, min_exponent = 3 - E, max_exponent = E, \
        min_exponent10 = (2 - E) * 30103 / 100000, max_exponent10 = E * 30103 / 100000;
#define FLOAT_LIMITS(type, P, E, tiniest, signalling) template <> struct numeric_limits<type> { \
    using T = type; \
    FLOAT_FACTS(P##_MANT_DIG, E) \
    LIMIT(max, P##_MAX) LIMIT(min, P##_MIN) LIMIT(lowest, -P##_MAX) LIMIT(epsilon, P##_EPSILON) \
    LIMIT(round_error, 0.5) LIMIT(denorm_min, tiniest) LIMIT(infinity, INFINITY) LIMIT(quiet_NaN, NAN) \
    static HD T signaling_NaN() { return signalling; } \
};

namespace std {
// Without `Bits`, the type is no number, and its limits are all `T()`.
template <class T, int Bits, bool Signed> struct __limits {
    static constexpr bool is_specialized = Bits != 0, is_signed = Signed, is_integer = Bits != 0, is_exact = Bits != 0,
        is_bounded = Bits != 0, is_modulo = Bits > 1 && !Signed, is_iec559 = false, has_infinity = false,
        has_quiet_NaN = false, has_signaling_NaN = false;
    static constexpr int radix = Bits ? 2 : 0, digits = Bits - Signed, digits10 = digits * 30103 / 100000,
        max_digits10 = 0, min_exponent = 0, max_exponent = 0, min_exponent10 = 0, max_exponent10 = 0;
    static DC T max() { if constexpr (Bits != 0) return T(~0ull >> (64 - digits)); else return T(); }
    static DC T min() { if constexpr (Signed) return T(~0ull << digits); else return T(); }
    LIMIT(lowest, min()) LIMIT(epsilon, T()) LIMIT(round_error, T()) LIMIT(denorm_min, T()) LIMIT(infinity, T())
    LIMIT(quiet_NaN, T()) LIMIT(signaling_NaN, T())
};
template <class T, bool = is_integral<T>::value> struct __limits_of : __limits<T, 0, false> {};
template <class T> struct __limits_of<T, true> : __limits<T, is_same_v<T, bool> ? 1 : 8 * sizeof(T), (T(-1) < T(0))> {};

template <class T> struct numeric_limits : __limits_of<T> {};
template <class T> struct numeric_limits<const T> : numeric_limits<T> {};
template <class T> struct numeric_limits<volatile T> : numeric_limits<T> {};
template <class T> struct numeric_limits<const volatile T> : numeric_limits<T> {};
FLOAT_LIMITS(float, FLT, 128, 0x1p-149f, __int_as_float(0x7fa00000))
FLOAT_LIMITS(double, DBL, 1024, 0x1p-1074, __longlong_as_double(0x7ff4000000000000))
}
