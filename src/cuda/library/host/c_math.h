// What math.h and the host's compiler have beyond the builtins.
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

inline HD int __classify(double x, double least_normal) {
    if (isnan(x)) return FP_NAN;
    if (isinf(x)) return FP_INFINITE;
    if (x == 0) return FP_ZERO;
    return fabs(x) < least_normal ? FP_SUBNORMAL : FP_NORMAL;
}
inline HD int fpclassify(float x) { return __classify(x, FLT_MIN); }
inline HD int fpclassify(double x) { return __classify(x, DBL_MIN); }
inline HD bool isnormal(float x) { return fpclassify(x) == FP_NORMAL; }
inline HD bool isnormal(double x) { return fpclassify(x) == FP_NORMAL; }
inline HD bool isgreater(double a, double b) { return a > b; }
inline HD bool isgreaterequal(double a, double b) { return a >= b; }
inline HD bool isless(double a, double b) { return a < b; }
inline HD bool islessequal(double a, double b) { return a <= b; }
inline HD bool islessgreater(double a, double b) { return a < b || a > b; }
inline HD bool isunordered(double a, double b) { return isnan(a) || isnan(b); }
inline HD double nan(const char*) { return __longlong_as_double(0x7ff8000000000000); }

// A `long double` has the precision of a `double`.
#define OF_ONE(name) inline long double name##l(long double x) { return name((double)x); }
#define OF_TWO(name) \
    inline long double name##l(long double x, long double y) { return name((double)x, (double)y); }
OF_ONE(fabs) OF_ONE(floor) OF_ONE(ceil) OF_ONE(round) OF_ONE(trunc) OF_ONE(sqrt) OF_ONE(cbrt)
OF_ONE(exp) OF_ONE(log) OF_ONE(log2) OF_ONE(log10)
OF_ONE(sin) OF_ONE(cos) OF_ONE(tan) OF_ONE(asin) OF_ONE(acos) OF_ONE(atan)
OF_TWO(pow) OF_TWO(atan2) OF_TWO(fmod) OF_TWO(fmin) OF_TWO(fmax) OF_TWO(hypot)
#undef OF_ONE
#undef OF_TWO

inline int __builtin_popcount(unsigned x) { return __popc(x); }
inline int __builtin_popcountl(unsigned long x) { return __popcll(x); }
inline int __builtin_popcountll(unsigned long long x) { return __popcll(x); }
inline int __builtin_parity(unsigned x) { return __popc(x) & 1; }
inline int __builtin_clz(unsigned x) { return __clz(x); }
inline int __builtin_clzl(unsigned long x) { return __clzll(x); }
inline int __builtin_clzll(unsigned long long x) { return __clzll(x); }
inline int __builtin_ctz(unsigned x) { return __clz(__brev(x)); }
inline int __builtin_ctzl(unsigned long x) { return __clzll(__brevll(x)); }
inline int __builtin_ctzll(unsigned long long x) { return __clzll(__brevll(x)); }
inline int __builtin_ffs(int x) { return __ffs(x); }
inline int ffs(int x) { return __ffs(x); }
inline unsigned __builtin_bswap32(unsigned x) { return __byte_perm(x, 0, 0x0123); }
