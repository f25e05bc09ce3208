namespace std {
template <size_t I, class T> struct __leaf {
    T value;
    DC __leaf() : value() {}
    template <class U> DC __leaf(int, U&& v) : value(static_cast<U&&>(v)) {}
};
// Assigning to a tuple of references assigns to what they name.
template <size_t I, class T> struct __leaf<I, T&> {
    T& value;
    DC __leaf(int, T& v) : value(v) {}
    __leaf(const __leaf&) = default;
    DC __leaf& operator=(const __leaf& other) { value = other.value; return *this; }
};
#define TUPLE_GET(c, ref) \
    template <size_t I, class T> DC c T ref get(c __leaf<I, T> ref t) { return static_cast<c T ref>(t.value); } \
    template <class T, size_t I> DC c T ref get(c __leaf<I, T> ref t) { return static_cast<c T ref>(t.value); }
TUPLE_GET(, &) TUPLE_GET(const, &) TUPLE_GET(, &&)

template <class Indices, class... T> struct __leaves;
template <size_t... I, class... T> struct __leaves<index_sequence<I...>, T...> : __leaf<I, T>... {
    __leaves() = default;
    template <class... U> DC __leaves(true_type, U&&... v) : __leaf<I, T>(0, static_cast<U&&>(v))... {}
    template <class O> DC __leaves(false_type, const O& other) : __leaf<I, T>(0, std::get<I>(other))... {}
    template <class O> DC void __assign(const O& other) { ((std::get<I>(*this) = std::get<I>(other)), ...); }
    template <class O> DC bool __equals(const O& other) const {
        return ((std::get<I>(*this) == std::get<I>(other)) && ...);
    }
    template <size_t At, class O> DC bool __precedes(const O& other) const {
        if constexpr (At == sizeof...(T)) return false;
        else if (std::get<At>(*this) < std::get<At>(other)) return true;
        else return !(std::get<At>(other) < std::get<At>(*this)) && __precedes<At + 1>(other);
    }
};

template <class... T> struct tuple;
template <class To, class From, class = void> struct __builds : false_type {};
template <class... T, class... U> struct __builds<tuple<T...>, tuple<U...>, enable_if_t<sizeof...(T) == sizeof...(U)>>
    : bool_constant<(__is_constructible(T, U) && ...)> {};

template <class... T> struct tuple : __leaves<index_sequence_for<T...>, T...> {
    using __base = __leaves<index_sequence_for<T...>, T...>;
    tuple() = default;
    template <size_t N = sizeof...(T), enable_if_t<N != 0, int> = 0>
    DC tuple(const T&... v) : __base(true_type(), v...) {}
    template <class... U, enable_if_t<sizeof...(U) != 0 && __builds<tuple, tuple<U...>>::value, int> = 0>
    DC tuple(U&&... v) : __base(true_type(), static_cast<U&&>(v)...) {}
    template <class... U, enable_if_t<__builds<tuple, tuple<const U&...>>::value, int> = 0>
    DC tuple(const tuple<U...>& other) : __base(false_type(), other) {}
    template <class A, class B, enable_if_t<__builds<tuple, tuple<const A&, const B&>>::value, int> = 0>
    DC tuple(const PAIR& other) : __base(false_type(), other) {}
    template <class... U> DC tuple& operator=(const tuple<U...>& other) { this->__assign(other); return *this; }
    template <class A, class B> DC tuple& operator=(const PAIR& other) { this->__assign(other); return *this; }
};
template <class... T> tuple(T...) -> tuple<T...>;

template <class... T> struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <size_t I, class H, class... T> struct tuple_element<I, tuple<H, T...>> : tuple_element<I - 1, tuple<T...>> {};
template <class H, class... T> struct tuple_element<0, tuple<H, T...>> { using type = H; };

template <class... A, class... B> DC bool operator==(const tuple<A...>& a, const tuple<B...>& b) {
    return a.__equals(b);
}
template <class... A, class... B> DC bool operator<(const tuple<A...>& a, const tuple<B...>& b) {
    return a.template __precedes<0>(b);
}
ORDERED(tuple<A...>, tuple<B...>, class... A, class... B)

template <class... T> DC tuple<decay_t<T>...> make_tuple(T&&... v) { return {static_cast<T&&>(v)...}; }
template <class... T> DC tuple<T&&...> forward_as_tuple(T&&... v) { return {static_cast<T&&>(v)...}; }
template <class... T> DC tuple<T&...> tie(T&... v) { return {v...}; }
struct __ignored {
    template <class T> DC const __ignored& operator=(const T&) const { return *this; }
};
D constexpr __ignored ignore{};

template <class F, class T, size_t... I> DC decltype(auto) __apply(F&& f, T&& t, index_sequence<I...>) {
    return static_cast<F&&>(f)(get<I>(static_cast<T&&>(t))...);
}
template <class F, class T> DC decltype(auto) apply(F&& f, T&& t) {
    using Indices = make_index_sequence<tuple_size<remove_cvref_t<T>>::value>;
    return std::__apply(static_cast<F&&>(f), static_cast<T&&>(t), Indices());
}
}
