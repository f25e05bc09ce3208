// What device code takes from the C and C++ libraries.
#define D __device__
D void* memcpy(void* to, const void* from, size_t n) {
    for (size_t i = 0; i < n; i++) ((char*)to)[i] = ((const char*)from)[i];
    return to;
}
D void* memset(void* to, int byte, size_t n) {
    for (size_t i = 0; i < n; i++) ((char*)to)[i] = byte;
    return to;
}
template <class T> D void swap(T& a, T& b) { T kept = a; a = b; b = kept; }
template <class T> D T clamp(T v, T least, T most) { return max(least, min(v, most)); }

// The model has no caches.
#define CACHED(how) \
    template <class T> D T __ld##how(const T* p) { return *p; } \
    template <class T, class U> D void __st##how(T* p, U v) { *p = v; }
CACHED(ca) CACHED(cg) CACHED(cs) CACHED(cv) CACHED(lu) CACHED(wb) CACHED(wt)

template <class A, class B> struct is_same { static const bool value = false; };
template <class A> struct is_same<A, A> { static const bool value = true; };
template <class A, class B> constexpr bool is_same_v = is_same<A, B>::value;
template <class T> struct is_floating_point { static const bool value = T(1) / 2 > 0; };
template <class T> struct is_integral { static const bool value = T(1) / 2 == 0; };
template <class T> constexpr bool is_floating_point_v = is_floating_point<T>::value;
template <class T> constexpr bool is_integral_v = is_integral<T>::value;
template <bool B, class T, class F> struct conditional { typedef F type; };
template <class T, class F> struct conditional<true, T, F> { typedef T type; };

#define LIMIT(name, value) static D constexpr T name() { return value; }
template <class T> struct numeric_limits {
    LIMIT(max, ~0ull >> 64 - 8 * sizeof(T) + (T(-1) < 0)) LIMIT(min, ~max()) LIMIT(lowest, ~max()) LIMIT(infinity, 0) LIMIT(epsilon, 0)
};
#define FLOAT_LIMITS(type, P) template <> struct numeric_limits<type> { \
    static D constexpr type max() { return P##_MAX; } static D constexpr type min() { return P##_MIN; } \
    static D constexpr type lowest() { return -P##_MAX; } static D constexpr type epsilon() { return P##_EPSILON; } \
    static D constexpr type infinity() { return INFINITY; } static D constexpr type quiet_NaN() { return NAN; } };
FLOAT_LIMITS(float, FLT) FLOAT_LIMITS(double, DBL)
