// What pairs, tuples and arrays share.
#define ORDERED(A, B, ...) \
    template <__VA_ARGS__> DC bool operator!=(const A& a, const B& b) { return !(a == b); } \
    template <__VA_ARGS__> DC bool operator>(const A& a, const B& b) { return b < a; } \
    template <__VA_ARGS__> DC bool operator<=(const A& a, const B& b) { return !(b < a); } \
    template <__VA_ARGS__> DC bool operator>=(const A& a, const B& b) { return !(a < b); }

namespace std {
template <class T> struct tuple_size;
// A plain struct gets no `value` by being const, so a structured binding still takes its fields.
template <class T, class = void> struct __size_of_const {};
template <class T> struct __size_of_const<T, void_t<decltype(tuple_size<T>::value)>> : tuple_size<T> {};
template <class T> struct tuple_size<const T> : __size_of_const<T> {};
template <class T> constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t I, class T> struct tuple_element;
template <size_t I, class T> using tuple_element_t = typename tuple_element<I, T>::type;
template <size_t I, class T> struct tuple_element<I, const T> { using type = const tuple_element_t<I, T>; };
}
