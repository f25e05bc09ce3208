// Conversions that round towards zero, up or down. Each rounds to the nearest, then steps back if need be.
D float __step(float r, int by) { return __int_as_float(__float_as_int(r) + by); }
D double __step(double r, int by) { return __longlong_as_double(__double_as_longlong(r) + by); }
template <class R> D int __excess(R r, double x) { return (r > x) - (r < x); }
template <class R> D int __excess(R r, long long x) { return ((long long)r > x | r >= 0x1p63) - ((long long)r < x); }
template <class R> D int __excess(R r, size_t x) { return ((size_t)r > x | r >= 0x1p64) - ((size_t)r < x); }
#define DIRECTED(name, From, Exact, To) \
    D To name##_rz(From x) { To r = x; return __step(r, -(__excess(r, (Exact)x) == 1 - 2 * signbit(r))); } \
    D To name##_ru(From x) { To r = x; return __step(r, (__excess(r, (Exact)x) < 0) * (1 - 2 * signbit(r))); } \
    D To name##_rd(From x) { To r = x; return __step(r, (__excess(r, (Exact)x) > 0) * (2 * signbit(r) - 1)); }
DIRECTED(__int2float, int, double, float)
DIRECTED(__uint2float, unsigned, double, float)
DIRECTED(__double2float, double, double, float)
DIRECTED(__ll2float, long long, long long, float)
DIRECTED(__ll2double, long long, long long, double)
DIRECTED(__ull2float, size_t, size_t, float)
DIRECTED(__ull2double, size_t, size_t, double)
