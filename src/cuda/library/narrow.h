// A 16-bit float `H`, and a pair `H2` of them. `N` is the format in the names of CUDA's functions, and `F` in ours.
// A float has over twice the digits of either, so computing in it and rounding again gives the right result.
#ifdef HAS_HALF
#define FOR_HALF(apply) apply(__half, __half2, half, half)
#else
#define FOR_HALF(apply)
#endif
#ifdef HAS_BFLOAT
#define FOR_BFLOAT(apply) apply(__nv_bfloat16, __nv_bfloat162, bfloat16, bfloat)
#else
#define FOR_BFLOAT(apply)
#endif
#define FORMATS(apply) FOR_HALF(apply) FOR_BFLOAT(apply)

// An inexact value goes to the odd one of its two floats, so that it is not rounded twice.
HD float __odd_float(double v) {
    float near = v;
    return __uint_as_float((__float_as_uint(near) - (fabsf(near) > fabs(v))) | (near != v));
}
// A double has too few digits for a 64-bit integer, so its lowest bits count only as being there.
template <class T> HD double __sticky(T v) {
    if constexpr (sizeof(T) < 8) return v;
    else {
        T low = v & 2047 * (fabs((double)v) >= 0x1p53);
        return (v - low) | T(low != 0) << 11;
    }
}

#define NARROW_OPERATOR(H, H2, o) \
    HD H operator o(const H& a, const H& b) { return float(a) o float(b); } \
    HD H2 operator o(const H2& a, const H2& b) { return H2(a.x o b.x, a.y o b.y); } \
    HD H& operator o##=(H& a, const H& b) { return a = a o b; } \
    HD H2& operator o##=(H2& a, const H2& b) { return a = a o b; }
#define NARROW_RELATION(H, H2, o) \
    HD bool operator o(const H& a, const H& b) { return float(a) o float(b); } \
    HD bool operator o(const H2& a, const H2& b) { return (a.x o b.x) & (a.y o b.y); }
#define NARROW_STEPS(T, one) \
    HD T operator+(const T& a) { return a; } \
    HD T& operator++(T& a) { return a += one; } \
    HD T& operator--(T& a) { return a -= one; } \
    HD T operator++(T& a, int) { T old = a; a += one; return old; } \
    HD T operator--(T& a, int) { T old = a; a -= one; return old; }
#define NARROW_SHUFFLE(H, H2, N, name, Lane) \
    HD H name(unsigned mask, H v, Lane lane, int width = 32) { \
        return __ushort_as_##N(name(mask, (unsigned)v.__x, lane, width)); \
    } \
    HD H2 name(unsigned mask, H2 v, Lane lane, int width = 32) { \
        return __unpack_##N(name(mask, __pack_##N(v), lane, width)); \
    }
#define NARROW_FROM(H, F, T) HD H(T v) : __x(__float_to_##F##_bits(__odd_float(__sticky(v)))) {}
// A cast to a small integer saturates, which one through `float` would not.
#define NARROW_TO(T, least, most) \
    HD explicit operator T() const { return max(least, min(__float2int_rz(float(*this)), most)); }

#define NARROW(H, H2, N, F) \
    struct H { \
        unsigned short __x; \
        H() = default; \
        DC H(H##_raw raw) : __x(raw.x) {} \
        HD H(float v) : __x(__float_to_##F##_bits(v)) {} \
        HD H(double v) : __x(__float_to_##F##_bits(__odd_float(v))) {} \
        NARROW_FROM(H, F, int) NARROW_FROM(H, F, unsigned) NARROW_FROM(H, F, long) \
        NARROW_FROM(H, F, unsigned long) NARROW_FROM(H, F, long long) NARROW_FROM(H, F, unsigned long long) \
        HD operator float() const { return __##F##_bits_to_float(__x); } \
        HD operator H##_raw() const { return {__x}; } \
        NARROW_TO(char, -128, 127) NARROW_TO(signed char, -128, 127) NARROW_TO(unsigned char, 0, 255) \
        NARROW_TO(short, -32768, 32767) NARROW_TO(unsigned short, 0, 65535) \
    }; \
    struct alignas(4) H2 { \
        H x, y; \
        H2() = default; \
        DC H2(const H& x, const H& y) : x(x), y(y) {} \
        DC H2(H2##_raw raw) : x(H##_raw{raw.x}), y(H##_raw{raw.y}) {} \
        HD operator H2##_raw() const { return {x.__x, y.__x}; } \
    }; \
    HD H __ushort_as_##N(unsigned short bits) { return H##_raw{bits}; } \
    HD H __short_as_##N(short bits) { return __ushort_as_##N(bits); } \
    HD unsigned short __##N##_as_ushort(H a) { return a.__x; } \
    HD short __##N##_as_short(H a) { return a.__x; } \
    HD unsigned __pack_##N(H2 a) { return a.x.__x | (unsigned)a.y.__x << 16; } \
    HD H2 __unpack_##N(unsigned bits) { return H2(__ushort_as_##N(bits), __ushort_as_##N(bits >> 16)); } \
    HD H __float2##N(float v) { return v; } \
    HD H __float2##N##_rn(float v) { return v; } \
    HD H __double2##N(double v) { return v; } \
    HD float __##N##2float(H a) { return a; } \
    HD H2 make_##N##2(H x, H y) { return H2(x, y); } \
    HD H2 __halves2##N##2(H x, H y) { return H2(x, y); } \
    HD H2 __##N##2##N##2(H a) { return H2(a, a); } \
    HD H2 __float2##N##2_rn(float v) { return __##N##2##N##2(v); } \
    HD H2 __floats2##N##2_rn(float x, float y) { return H2(x, y); } \
    HD H2 __float22##N##2_rn(float2 v) { return H2(v.x, v.y); } \
    HD float2 __##N##22float2(H2 a) { return make_float2(float(a.x), float(a.y)); } \
    HD float __low2float(H2 a) { return a.x; } \
    HD float __high2float(H2 a) { return a.y; } \
    HD H __low2##N(H2 a) { return a.x; } \
    HD H __high2##N(H2 a) { return a.y; } \
    HD H2 __low2##N##2(H2 a) { return H2(a.x, a.x); } \
    HD H2 __high2##N##2(H2 a) { return H2(a.y, a.y); } \
    HD H2 __lows2##N##2(H2 a, H2 b) { return H2(a.x, b.x); } \
    HD H2 __highs2##N##2(H2 a, H2 b) { return H2(a.y, b.y); } \
    HD H2 __lowhigh2highlow(H2 a) { return H2(a.y, a.x); } \
    NARROW_OPERATOR(H, H2, +) NARROW_OPERATOR(H, H2, -) NARROW_OPERATOR(H, H2, *) NARROW_OPERATOR(H, H2, /) \
    NARROW_RELATION(H, H2, ==) NARROW_RELATION(H, H2, !=) NARROW_RELATION(H, H2, <) NARROW_RELATION(H, H2, >) \
    NARROW_RELATION(H, H2, <=) NARROW_RELATION(H, H2, >=) \
    HD H operator-(const H& a) { return -float(a); } \
    HD H2 operator-(const H2& a) { return H2(-a.x, -a.y); } \
    NARROW_STEPS(H, H(1.0f)) NARROW_STEPS(H2, H2(1.0f, 1.0f)) \
    NARROW_SHUFFLE(H, H2, N, __shfl_sync, int) NARROW_SHUFFLE(H, H2, N, __shfl_xor_sync, int) \
    NARROW_SHUFFLE(H, H2, N, __shfl_up_sync, unsigned) NARROW_SHUFFLE(H, H2, N, __shfl_down_sync, unsigned) \
    HD H atomicAdd(H* p, H v) { return __ushort_as_##N(__atomic_add_##F((unsigned short*)p, v.__x)); } \
    HD H2 atomicAdd(H2* p, H2 v) { return __unpack_##N(__atomic_add_##F##2((unsigned*)p, __pack_##N(v))); }
FORMATS(NARROW)
