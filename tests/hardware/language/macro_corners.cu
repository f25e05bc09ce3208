#include <cstdio>
#define STR(x) #x
#define XSTR(x) STR(x)
#define CAT(a, b) a##b
#define XCAT(a, b) CAT(a, b)
#define COUNT(...) PICK(__VA_ARGS__, 4, 3, 2, 1, 0)
#define PICK(a, b, c, d, n, ...) n
#define LOG(format, ...) printf("[" format "]\n", ##__VA_ARGS__)
#define SHOW(...) printf("%s\n", #__VA_ARGS__)
#define BAD_SQUARE(x) x * x
#define APPLY(f, x) f(x)
#define SWAP(T, a, b) do { T kept = a; \
                           a = b; b = kept; } while (0)
#define COLOURS(X) X(RED, 3) X(GREEN, 5)
#define AS_CONSTANT(name, value) const int k##name = value;
#define UNROLL _Pragma("unroll")
#define NOTHING
#define N 4
#if N > 8
#error too large
#elif defined N && !defined(M) && (N << 1) == 8 && -1 < 0 && !(-1 < 0u) && 'a' == 97
#  ifdef __CUDA_ARCH__
#    define MODE 2
#  else
#    define MODE 3
#  endif
#elif 1 / 0
#else
it's never read
#endif
COLOURS(AS_CONSTANT)
__global__ void macro_corners(int* out) {
    int x4 = 7, xN = 8, self = 1, a = 1, b = 2, *o = out;
#define self (self + 1)
    *o++ = CAT(x, N); *o++ = XCAT(x, N); *o++ = CAT(1, 5) + CAT(, 2) + CAT(0x, 1f); *o++ = COUNT(a, (b, a), b);
    *o++ = BAD_SQUARE(a + 2); *o++ = APPLY(BAD_SQUARE, N) NOTHING; *o++ = self; *o++ = MODE; *o++ = kRED * kGREEN;
    if (a) SWAP(int, a, b); else a = 0;
    a CAT(<, <=) 2; *o++ = a; *o++ = __LINE__;
#undef N
#define N 6
    UNROLL for (int i = 0; i < N; i++) b += i;
    *o++ = b; *o++ = -BAD_SQUARE(-1); *o++ = __COUNTER__ < __COUNTER__;
    LOG("plain"); LOG("%s %s %s", STR(N), XSTR(N), __func__); SHOW(a  +  b, "q\n", '"');
}
