// The SIMD intrinsics, on the two halves or the four bytes of a word. None branches, as each is one instruction.
template <class T, class F> D unsigned __each_part(unsigned a, unsigned b, F f) {
    constexpr int bits = 8 * sizeof(T);
    unsigned result = 0;
    for (int at = 0; at < 32; at += bits) result |= (f((T)(a >> at), (T)(b >> at)) & ((1u << bits) - 1)) << at;
    return result;
}
#define PARTS1(name, T, value) \
    D unsigned name(unsigned p) { return __each_part<T>(p, 0, [](int a, int) { return value; }); }
#define PARTS2(name, T, value) \
    D unsigned name(unsigned p, unsigned q) { return __each_part<T>(p, q, [](int a, int b) { return value; }); }
#define COMPARES(how, T, o) PARTS2(__vcmp##how, T, -(a o b)) PARTS2(__vset##how, T, +(a o b))
// `s` is the name's ending: the sign and the count.
#define EITHER_SIGN(s, T, sum) \
    PARTS2(__vabsdiff##s, T, abs(a - b)) PARTS2(__vmax##s, T, max(a, b)) PARTS2(__vmin##s, T, min(a, b)) \
    PARTS2(__vavg##s, T, (a + b + (a + b >= 0)) >> 1) \
    COMPARES(ge##s, T, >=) COMPARES(gt##s, T, >) COMPARES(le##s, T, <=) COMPARES(lt##s, T, <) \
    D unsigned __vsad##s(unsigned p, unsigned q) { unsigned d = __vabsdiff##s(p, q); return sum; }
#define PACKED(n, S, U, top, sum) \
    EITHER_SIGN(s##n, S, sum) EITHER_SIGN(u##n, U, sum) COMPARES(eq##n, U, ==) COMPARES(ne##n, U, !=) \
    PARTS1(__vabs##n, S, abs(a)) PARTS1(__vabsss##n, S, min(abs(a), top)) \
    PARTS1(__vneg##n, S, -a) PARTS1(__vnegss##n, S, min(-a, top)) \
    PARTS2(__vadd##n, U, a + b) PARTS2(__vsub##n, U, a - b) PARTS2(__vhaddu##n, U, (a + b) >> 1) \
    PARTS2(__vaddss##n, S, max(~top, min(a + b, top))) PARTS2(__vaddus##n, U, min(a + b, 2 * top + 1)) \
    PARTS2(__vsubss##n, S, max(~top, min(a - b, top))) PARTS2(__vsubus##n, U, max(a - b, 0))
PACKED(2, short, unsigned short, 32767, (d & 65535) + (d >> 16))
PACKED(4, signed char, unsigned char, 127, (d & 255) + (d >> 8 & 255) + (d >> 16 & 255) + (d >> 24))
