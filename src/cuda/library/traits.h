// The type traits that are most used, and that other parts build on.
#define ASKS(name, ...) \
    template <class T> struct name : bool_constant<(__VA_ARGS__)> {}; \
    template <class T> constexpr bool name##_v = name<T>::value;
#define MATCHES(name, pattern) ASKS(name, false) template <class T> struct name<pattern> : true_type {};
#define GIVES(name, ...) \
    template <class T> struct name { using type = __VA_ARGS__; }; \
    template <class T> using name##_t = typename name<T>::type;
#define STRIPS(name, pattern) template <class T> struct name<pattern> { using type = T; };

namespace std {
using nullptr_t = decltype(nullptr);
template <class T, T V> struct integral_constant {
    static constexpr T value = V;
    using value_type = T;
    using type = integral_constant;
    DC operator T() const { return V; }
    DC T operator()() const { return V; }
};
template <bool B> using bool_constant = integral_constant<bool, B>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <class...> using void_t = void;
template <class T> HD T&& declval();

template <bool B, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <bool B, class T, class F> struct conditional { using type = F; };
template <class T, class F> struct conditional<true, T, F> { using type = T; };
template <bool B, class T, class F> using conditional_t = typename conditional<B, T, F>::type;
template <class A, class B> struct is_same : false_type {};
template <class A> struct is_same<A, A> : true_type {};
template <class A, class B> constexpr bool is_same_v = is_same<A, B>::value;

GIVES(remove_const, T) STRIPS(remove_const, const T)
GIVES(remove_volatile, T) STRIPS(remove_volatile, volatile T)
GIVES(remove_cv, remove_const_t<remove_volatile_t<T>>)
GIVES(remove_reference, T) STRIPS(remove_reference, T&) STRIPS(remove_reference, T&&)
GIVES(remove_cvref, remove_cv_t<remove_reference_t<T>>)

template <class T, class... U> constexpr bool __among = (is_same<remove_cv_t<T>, U>::value || ...);
ASKS(is_void, __among<T, void>)
ASKS(is_integral, __among<T, bool, char, signed char, unsigned char, short, unsigned short, int, unsigned, long,
                          unsigned long, long long, unsigned long long>)
ASKS(is_floating_point, __among<T, float, double, long double>)
ASKS(is_arithmetic, is_integral_v<T> || is_floating_point_v<T>)
MATCHES(is_const, const T)
MATCHES(is_lvalue_reference, T&)
MATCHES(is_rvalue_reference, T&&)
ASKS(is_reference, is_lvalue_reference_v<T> || is_rvalue_reference_v<T>)
// Only functions and references cannot be made const.
ASKS(is_function, !is_const_v<const T> && !is_reference_v<T>)
template <class T> struct __points : false_type {};
template <class T> struct __points<T*> : true_type {};
ASKS(is_pointer, __points<remove_cv_t<T>>::value)

template <class T> struct __decayed { using type = conditional_t<is_function_v<T>, T*, remove_cv_t<T>>; };
template <class T> struct __decayed<T[]> { using type = T*; };
template <class T, size_t N> struct __decayed<T[N]> { using type = T*; };
GIVES(decay, typename __decayed<remove_reference_t<T>>::type)
}
