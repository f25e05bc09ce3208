// The limits of the 16-bit floats, which have `P` digits.
#define NARROW_LIMIT(H, name, bits) LIMIT(name, H##_raw{bits})
#define NARROW_LIMITS(H, P, E) template <> struct numeric_limits<H> { \
    using T = H; \
    FLOAT_FACTS(P, E) \
    static constexpr int __unit = 1 << (P - 1), __infinite = 0x8000 - __unit; \
    NARROW_LIMIT(H, min, __unit) NARROW_LIMIT(H, max, __infinite - 1) NARROW_LIMIT(H, lowest, 0x7fff + __infinite) \
    NARROW_LIMIT(H, epsilon, (E - P) * __unit) NARROW_LIMIT(H, round_error, (E - 2) * __unit) \
    NARROW_LIMIT(H, denorm_min, 1) NARROW_LIMIT(H, infinity, __infinite) \
    NARROW_LIMIT(H, quiet_NaN, __infinite + __unit / 2) NARROW_LIMIT(H, signaling_NaN, __infinite + __unit / 4) \
};
namespace std {
#ifdef HAS_HALF
NARROW_LIMITS(__half, 11, 16)
#endif
#ifdef HAS_BFLOAT
NARROW_LIMITS(__nv_bfloat16, 8, 128)
#endif
}
