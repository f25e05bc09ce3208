#define PAIR pair<A, B>
namespace std {
template <class A, class B> struct pair {
    A first;
    B second;
    using first_type = A;
    using second_type = B;
    DC pair() : first(), second() {}
    DC pair(const A& a, const B& b) : first(a), second(b) {}
    template <class X = A, class Y = B, enable_if_t<__is_constructible(A, X) && __is_constructible(B, Y), int> = 0>
    DC pair(X&& a, Y&& b) : first(static_cast<X&&>(a)), second(static_cast<Y&&>(b)) {}
    template <class X, class Y> DC pair(const pair<X, Y>& other) : first(other.first), second(other.second) {}
    DC void swap(pair& other) {
        using std::swap;
        swap(first, other.first);
        swap(second, other.second);
    }
};
template <class A, class B> pair(A, B) -> pair<A, B>;
template <class A, class B> DC pair<decay_t<A>, decay_t<B>> make_pair(A&& a, B&& b) {
    return {static_cast<A&&>(a), static_cast<B&&>(b)};
}

template <class A, class B> DC bool operator==(const PAIR& a, const PAIR& b) {
    return a.first == b.first && a.second == b.second;
}
template <class A, class B> DC bool operator<(const PAIR& a, const PAIR& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
}
ORDERED(PAIR, PAIR, class A, class B)

template <class A, class B> struct tuple_size<PAIR> : integral_constant<size_t, 2> {};
template <class A, class B> struct tuple_element<0, PAIR> { using type = A; };
template <class A, class B> struct tuple_element<1, PAIR> { using type = B; };
#define PAIR_GET(c, ref) \
    template <size_t I, class A, class B> DC c tuple_element_t<I, PAIR> ref get(c PAIR ref p) { \
        if constexpr (I == 0) return static_cast<c A ref>(p.first); \
        else return static_cast<c B ref>(p.second); \
    }
PAIR_GET(, &) PAIR_GET(const, &) PAIR_GET(, &&)
template <class T> DC pair<const T&, const T&> minmax(const T& a, const T& b) {
    if (b < a) return {b, a};
    return {a, b};
}
}
