// The DPX intrinsics, for dynamic programming.
#define THREE_WAY(m, s, T, pick, add) \
    D T __vi##m##3_##s(T a, T b, T c) { return pick(pick(a, b), c); } \
    D T __viadd##m##_##s(T a, T b, T c) { return pick(add, c); }
#define RECTIFIED(m, s, T, pick, most) \
    D T __vi##m##_##s##_relu(T a, T b) { return most(pick(a, b), 0); } \
    D T __vi##m##3_##s##_relu(T a, T b, T c) { return most(__vi##m##3_##s(a, b, c), 0); } \
    D T __viadd##m##_##s##_relu(T a, T b, T c) { return most(__viadd##m##_##s(a, b, c), 0); }
#define WHICH_WORD(m, s, T, o) D T __vib##m##_##s(T a, T b, bool* first) { *first = a o b; return m(a, b); }
#define WHICH_HALVES(m, s, T, pick, o) \
    D unsigned __vib##m##_##s(unsigned a, unsigned b, bool* high, bool* low) { \
        *high = (T)(a >> 16) o (T)(b >> 16); \
        *low = (T)a o (T)b; \
        return pick(a, b); \
    }
#define DPX(m, o) \
    THREE_WAY(m, s32, int, m, int(unsigned(a) + b)) THREE_WAY(m, u32, unsigned, m, a + b) \
    THREE_WAY(m, s16x2, unsigned, __v##m##s2, __vadd2(a, b)) THREE_WAY(m, u16x2, unsigned, __v##m##u2, __vadd2(a, b)) \
    RECTIFIED(m, s32, int, m, max) RECTIFIED(m, s16x2, unsigned, __v##m##s2, __vmaxs2) \
    WHICH_WORD(m, s32, int, o) WHICH_WORD(m, u32, unsigned, o) \
    WHICH_HALVES(m, s16x2, short, __v##m##s2, o) WHICH_HALVES(m, u16x2, unsigned short, __v##m##u2, o)
DPX(max, >=) DPX(min, <=)
