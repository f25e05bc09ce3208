// The named arithmetic and maths of the 16-bit floats.
#define NARROW1(H, H2, name, name2, value) \
    HD H name(H p) { float a = p; return value; } \
    HD H2 name2(H2 a) { return H2(name(a.x), name(a.y)); }
#define NARROW2(H, H2, name, name2, value) \
    HD H name(H p, H q) { float a = p, b = q; return value; } \
    HD H2 name2(H2 a, H2 b) { return H2(name(a.x, b.x), name(a.y, b.y)); }
#define NARROW3(H, H2, F, ending, value) \
    HD H __hfma##ending(H p, H q, H r) { H a = __##F##_fma(p, q, r); return value; } \
    HD H2 __hfma2##ending(H2 a, H2 b, H2 c) { return H2(__hfma##ending(a.x, b.x, c.x), __hfma##ending(a.y, b.y, c.y)); }
#define NARROW_ROUNDED(H, H2, name, o) \
    NARROW2(H, H2, name, name##2, a o b) NARROW2(H, H2, name##_rn, name##2_rn, a o b) \
    NARROW2(H, H2, name##_sat, name##2_sat, __saturatef(a o b))
#define NARROW_MATHS(H, H2, name) NARROW1(H, H2, h##name, h2##name, name##f(a))

#define NARROW_FUNCTIONS(H, H2, N, F) \
    NARROW_ROUNDED(H, H2, __hadd, +) NARROW_ROUNDED(H, H2, __hsub, -) NARROW_ROUNDED(H, H2, __hmul, *) \
    NARROW2(H, H2, __hdiv, __h2div, a / b) \
    NARROW2(H, H2, __hmax, __hmax2, fmaxf(a, b)) NARROW2(H, H2, __hmin, __hmin2, fminf(a, b)) \
    NARROW2(H, H2, __hmax_nan, __hmax2_nan, (a != a) | (b != b) ? NAN : fmaxf(a, b)) \
    NARROW2(H, H2, __hmin_nan, __hmin2_nan, (a != a) | (b != b) ? NAN : fminf(a, b)) \
    NARROW3(H, H2, F, , a) NARROW3(H, H2, F, _sat, __saturatef(float(a))) \
    NARROW3(H, H2, F, _relu, __hmax_nan(a, H(0.0f))) \
    HD H2 __hcmadd(H2 a, H2 b, H2 c) { \
        return H2(__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))); \
    } \
    NARROW1(H, H2, __hneg, __hneg2, -a) NARROW1(H, H2, __habs, __habs2, fabsf(a)) NARROW1(H, H2, hrcp, h2rcp, 1 / a) \
    NARROW_MATHS(H, H2, sqrt) NARROW_MATHS(H, H2, rsqrt) NARROW_MATHS(H, H2, sin) NARROW_MATHS(H, H2, cos) \
    NARROW_MATHS(H, H2, exp) NARROW_MATHS(H, H2, exp2) NARROW_MATHS(H, H2, exp10) NARROW_MATHS(H, H2, tanh) \
    NARROW_MATHS(H, H2, log) NARROW_MATHS(H, H2, log2) NARROW_MATHS(H, H2, log10) \
    NARROW_MATHS(H, H2, floor) NARROW_MATHS(H, H2, ceil) NARROW_MATHS(H, H2, trunc) NARROW_MATHS(H, H2, rint)
FORMATS(NARROW_FUNCTIONS)
