// The named comparisons of the 16-bit floats. Those that end in `u` hold for a NaN too.
#define NARROW_TEST(H, H2, how, holds) \
    HD bool __h##how(H a, H b) { return holds; } \
    HD bool __hb##how##2(H2 a, H2 b) { return __h##how(a.x, b.x) & __h##how(a.y, b.y); } \
    HD H2 __h##how##2(H2 a, H2 b) { return H2(float(__h##how(a.x, b.x)), float(__h##how(a.y, b.y))); } \
    HD unsigned __h##how##2_mask(H2 a, H2 b) { return __h##how(a.x, b.x) * 0xffffu | __h##how(a.y, b.y) * 0xffff0000; }
#define NARROW_OPPOSITES(H, H2, how, opposite, holds) \
    NARROW_TEST(H, H2, how, holds) NARROW_TEST(H, H2, opposite, !(holds))

#define NARROW_TESTS(H, H2, N, F) \
    NARROW_OPPOSITES(H, H2, eq, neu, a == b) NARROW_OPPOSITES(H, H2, ne, equ, (a < b) | (a > b)) \
    NARROW_OPPOSITES(H, H2, lt, geu, a < b) NARROW_OPPOSITES(H, H2, le, gtu, a <= b) \
    NARROW_OPPOSITES(H, H2, gt, leu, a > b) NARROW_OPPOSITES(H, H2, ge, ltu, a >= b) \
    HD bool __hisnan(H a) { return a != a; } \
    HD H2 __hisnan2(H2 a) { return __hneu2(a, a); } \
    HD int __hisinf(H a) { return (float(a) == INFINITY) - (float(a) == -INFINITY); }
FORMATS(NARROW_TESTS)
