#define ARRAY array<T, N>
#ifdef IS_WHOLE_PROGRAM
#define ARRAY_AT(c) c T& at(size_t i) c { return __cells[__array_index(i, N)]; }
#else
#define ARRAY_AT(c) DC c T& at(size_t i) c { if (i >= N) __trap(); return __cells[i]; }
#endif
#define ARRAY_ACCESS(c) \
    DC c T& operator[](size_t i) c { return __cells[i]; } \
    ARRAY_AT(c) \
    DC c T& front() c { return __cells[0]; } \
    DC c T& back() c { return __cells[N - 1]; } \
    DC c T* data() c { return __cells; } \
    DC c T* begin() c { return __cells; } \
    DC c T* end() c { return __cells + N; } \
    auto rbegin() c { return reverse_iterator<c T*>(end()); } \
    auto rend() c { return reverse_iterator<c T*>(begin()); }

namespace std {
// Only the host has it.
template <class It> struct reverse_iterator;
template <class T, size_t N> struct array {
    T __cells[N ? N : 1];
    using value_type = T;
    using size_type = size_t;
    using reference = T&;
    using const_reference = const T&;
    using iterator = T*;
    using const_iterator = const T*;
    ARRAY_ACCESS() ARRAY_ACCESS(const)
    DC const T* cbegin() const { return __cells; }
    DC const T* cend() const { return __cells + N; }
    DC size_t size() const { return N; }
    DC size_t max_size() const { return N; }
    DC bool empty() const { return N == 0; }
    DC void fill(const T& v) { for (size_t i = 0; i < N; i++) __cells[i] = v; }
    DC void swap(array& other) { std::swap(__cells, other.__cells); }
};
template <class T, class... U> array(T, U...) -> array<T, 1 + sizeof...(U)>;

template <class T, size_t N> DC bool operator==(const ARRAY& a, const ARRAY& b) {
    for (size_t i = 0; i < N; i++)
        if (!(a[i] == b[i])) return false;
    return true;
}
template <class T, size_t N> DC bool operator<(const ARRAY& a, const ARRAY& b) {
    for (size_t i = 0; i < N; i++) {
        if (a[i] < b[i]) return true;
        if (b[i] < a[i]) break;
    }
    return false;
}
ORDERED(ARRAY, ARRAY, class T, size_t N)

template <class T, size_t N> struct tuple_size<ARRAY> : integral_constant<size_t, N> {};
template <size_t I, class T, size_t N> struct tuple_element<I, ARRAY> { using type = T; };
#define ARRAY_GET(c, ref) \
    template <size_t I, class T, size_t N> DC c T ref get(c ARRAY ref a) { \
        static_assert(I < N, "the array has no such element"); \
        return static_cast<c T ref>(a.__cells[I]); \
    }
ARRAY_GET(, &) ARRAY_GET(const, &) ARRAY_GET(, &&)
}
