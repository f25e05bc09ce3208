// Conversions of the 16-bit floats that name their rounding.
// Rounds to the nearest, then steps back if that went the wrong way. `up` is 1, -1, or 0 for towards zero.
template <class H> HD H __directed(double v, int up) {
    H near = v;
    int sign = 1 - 2 * (near.__x >> 15), excess = (float(near) > v) - (float(near) < v);
    up -= (up == 0) * sign;
    near.__x += (excess == -up) * up * sign;
    return near;
}
#define NARROW_MODE(H, N, mode) \
    HD H __int2##N##mode(int v) { return ROUND##mode(H, v); } \
    HD H __uint2##N##mode(unsigned v) { return ROUND##mode(H, v); } \
    HD H __short2##N##mode(short v) { return ROUND##mode(H, v); } \
    HD H __ushort2##N##mode(unsigned short v) { return ROUND##mode(H, v); } \
    HD H __ll2##N##mode(long long v) { return ROUND##mode(H, __sticky(v)); } \
    HD H __ull2##N##mode(unsigned long long v) { return ROUND##mode(H, __sticky(v)); } \
    HD int __##N##2int##mode(H a) { return __float2int##mode(float(a)); } \
    HD unsigned __##N##2uint##mode(H a) { return __float2uint##mode(float(a)); } \
    HD long long __##N##2ll##mode(H a) { return __float2ll##mode(float(a)); } \
    HD unsigned long long __##N##2ull##mode(H a) { return __float2ull##mode(float(a)); } \
    HD short __##N##2short##mode(H a) { return max(-32768, min(__float2int##mode(float(a)), 32767)); } \
    HD unsigned short __##N##2ushort##mode(H a) { return min(__float2uint##mode(float(a)), 65535u); }
#define ROUND_rn(H, v) H(v)
#define ROUND_rz(H, v) __directed<H>(v, 0)
#define ROUND_ru(H, v) __directed<H>(v, 1)
#define ROUND_rd(H, v) __directed<H>(v, -1)
#define NARROW_DIRECTED(H, N, mode) NARROW_MODE(H, N, mode) HD H __float2##N##mode(float v) { return ROUND##mode(H, v); }

#define NARROW_ROUNDING(H, H2, N, F) \
    NARROW_MODE(H, N, _rn) NARROW_DIRECTED(H, N, _rz) NARROW_DIRECTED(H, N, _ru) NARROW_DIRECTED(H, N, _rd) \
    HD signed char __##N##2char_rz(H a) { return (signed char)a; } \
    HD unsigned char __##N##2uchar_rz(H a) { return (unsigned char)a; }
FORMATS(NARROW_ROUNDING)
