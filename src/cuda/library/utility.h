namespace std {
template <class T> DC remove_reference_t<T>&& move(T&& v) { return static_cast<remove_reference_t<T>&&>(v); }
template <class T> DC T&& forward(remove_reference_t<T>& v) { return static_cast<T&&>(v); }
template <class T> DC T&& forward(remove_reference_t<T>&& v) { return static_cast<T&&>(v); }
template <class T> DC const T& as_const(T& v) { return v; }
template <class T, class U = T> DC T exchange(T& v, U&& next) {
    T old = static_cast<T&&>(v);
    v = static_cast<U&&>(next);
    return old;
}

template <class T, T... I> struct integer_sequence {
    using value_type = T;
    static DC size_t size() { return sizeof...(I); }
};
template <size_t... I> using index_sequence = integer_sequence<size_t, I...>;
// Doubles at each level, so that a long sequence does not nest deeply.
template <class Half, bool Odd> struct __doubled;
template <class T, T... I, bool Odd> struct __doubled<integer_sequence<T, I...>, Odd> {
    using type = conditional_t<Odd, integer_sequence<T, I..., T(sizeof...(I) + I)..., T(2 * sizeof...(I))>,
                               integer_sequence<T, I..., T(sizeof...(I) + I)...>>;
};
template <class T, size_t N> struct __counted : __doubled<typename __counted<T, N / 2>::type, N % 2 == 1> {};
template <class T> struct __counted<T, 0> { using type = integer_sequence<T>; };
template <class T, T N> using make_integer_sequence = typename __counted<T, size_t(N)>::type;
template <size_t N> using make_index_sequence = make_integer_sequence<size_t, N>;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;
}
