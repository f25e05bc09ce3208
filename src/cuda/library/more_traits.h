// The rest of type_traits.
#define RELATES(name, ...) \
    template <class A, class B> struct name : bool_constant<(__VA_ARGS__)> {}; \
    template <class A, class B> constexpr bool name##_v = name<A, B>::value;

namespace std {
ASKS(is_enum, __is_enum(T))
ASKS(is_class, __is_class(T))
ASKS(is_union, __is_union(T))
ASKS(is_empty, __is_empty(T))
ASKS(is_trivially_copyable, __is_trivially_copyable(T))
ASKS(is_null_pointer, __among<T, nullptr_t>)
MATCHES(is_volatile, volatile T)
MATCHES(is_array, T[])
template <class T, size_t N> struct is_array<T[N]> : true_type {};
ASKS(is_fundamental, is_arithmetic_v<T> || is_void_v<T> || is_null_pointer_v<T>)
ASKS(is_compound, !is_fundamental_v<T>)
ASKS(is_scalar, is_arithmetic_v<T> || is_enum_v<T> || is_pointer_v<T> || is_null_pointer_v<T>)
ASKS(is_object, is_const_v<const T> && !is_void_v<T>)
template <class T, bool = is_arithmetic_v<T>> struct __has_sign : false_type {};
template <class T> struct __has_sign<T, true> : bool_constant<(T(-1) < T(0))> {};
ASKS(is_signed, __has_sign<T>::value)
ASKS(is_unsigned, is_arithmetic_v<T> && !is_signed_v<T>)

GIVES(type_identity, T)
GIVES(add_const, const T)
GIVES(add_volatile, volatile T)
GIVES(add_cv, const volatile T)
GIVES(add_pointer, remove_reference_t<T>*)
template <class T, bool = is_void_v<T>> struct __referring { using left = T&; using right = T&&; };
template <class T> struct __referring<T, true> { using left = T; using right = T; };
GIVES(add_lvalue_reference, typename __referring<T>::left)
GIVES(add_rvalue_reference, typename __referring<T>::right)
GIVES(remove_pointer, T)
STRIPS(remove_pointer, T*) STRIPS(remove_pointer, T* const)
STRIPS(remove_pointer, T* volatile) STRIPS(remove_pointer, T* const volatile)
GIVES(remove_extent, T) STRIPS(remove_extent, T[])
template <class T, size_t N> struct remove_extent<T[N]> { using type = T; };
GIVES(remove_all_extents, T)
template <class T> struct remove_all_extents<T[]> : remove_all_extents<T> {};
template <class T, size_t N> struct remove_all_extents<T[N]> : remove_all_extents<T> {};
template <class T, bool = __is_enum(T)> struct underlying_type {};
template <class T> struct underlying_type<T, true> { using type = __underlying_type(T); };
template <class T> using underlying_type_t = typename underlying_type<T>::type;

// The one of these that has the size of `T`, with its qualifiers.
template <class T, class A, class B, class C, class L, class LL> struct __sized {
    using wide = conditional_t<__among<T, long long, unsigned long long>, LL, L>;
    using bare = conditional_t<sizeof(T) == 1, A,
                               conditional_t<sizeof(T) == 2, B, conditional_t<sizeof(T) == 4, C, wide>>>;
    using fixed = conditional_t<is_const_v<T>, const bare, bare>;
    using type = conditional_t<is_volatile_v<T>, volatile fixed, fixed>;
};
GIVES(make_signed, typename __sized<T, signed char, short, int, long, long long>::type)
GIVES(make_unsigned,
      typename __sized<T, unsigned char, unsigned short, unsigned, unsigned long, unsigned long long>::type)

template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class T> constexpr size_t alignment_of_v = alignof(T);
template <class T> struct rank : integral_constant<size_t, 0> {};
template <class T> struct rank<T[]> : integral_constant<size_t, rank<T>::value + 1> {};
template <class T, size_t N> struct rank<T[N]> : rank<T[]> {};
template <class T> constexpr size_t rank_v = rank<T>::value;
template <class T, unsigned I = 0> struct extent : integral_constant<size_t, 0> {};
template <class T, unsigned I> struct extent<T[], I> : integral_constant<size_t, I ? extent<T, I - 1>::value : 0> {};
template <class T, size_t N, unsigned I>
struct extent<T[N], I> : integral_constant<size_t, I ? extent<T, I - 1>::value : N> {};
template <class T, unsigned I = 0> constexpr size_t extent_v = extent<T, I>::value;

RELATES(is_base_of, __is_base_of(A, B))
RELATES(is_convertible, __is_convertible(A, B))
template <class T, class... A> struct is_constructible : bool_constant<__is_constructible(T, A...)> {};
template <class T, class... A> constexpr bool is_constructible_v = is_constructible<T, A...>::value;
ASKS(is_default_constructible, is_constructible_v<T>)
ASKS(is_copy_constructible, is_constructible_v<T, add_lvalue_reference_t<const T>>)
ASKS(is_move_constructible, is_constructible_v<T, add_rvalue_reference_t<T>>)
template <class A, class B, class = void> struct __assigns : false_type {};
template <class A, class B> struct __assigns<A, B, void_t<decltype(declval<A>() = declval<B>())>> : true_type {};
RELATES(is_assignable, __assigns<A, B>::value)
ASKS(is_copy_assignable, is_assignable_v<add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>>)
ASKS(is_move_assignable, is_assignable_v<add_lvalue_reference_t<T>, add_rvalue_reference_t<T>>)

template <class... B> struct conjunction : true_type {};
template <class B, class... R>
struct conjunction<B, R...> : conditional_t<sizeof...(R) != 0 && bool(B::value), conjunction<R...>, B> {};
template <class... B> constexpr bool conjunction_v = conjunction<B...>::value;
template <class... B> struct disjunction : false_type {};
template <class B, class... R>
struct disjunction<B, R...> : conditional_t<sizeof...(R) != 0 && !bool(B::value), disjunction<R...>, B> {};
template <class... B> constexpr bool disjunction_v = disjunction<B...>::value;
ASKS(negation, !bool(T::value))

template <class Void, class... T> struct __common {};
template <class T> struct __common<void, T> { using type = T; };
template <class A, class B> using __either = decay_t<decltype(false ? declval<A>() : declval<B>())>;
template <class A, class B, class... R>
struct __common<void_t<__either<A, B>>, A, B, R...> : __common<void, __either<A, B>, R...> {};
template <class... T> struct common_type : __common<void, decay_t<T>...> {};
template <class... T> using common_type_t = typename common_type<T...>::type;

template <class Void, class F, class... A> struct __called { static constexpr bool works = false; };
template <class F, class... A> struct __called<void_t<decltype(declval<F>()(declval<A>()...))>, F, A...> {
    static constexpr bool works = true;
    using type = decltype(declval<F>()(declval<A>()...));
};
template <class F, class... A> struct invoke_result : __called<void, F, A...> {};
template <class F, class... A> using invoke_result_t = typename invoke_result<F, A...>::type;
template <class F, class... A> struct is_invocable : bool_constant<__called<void, F, A...>::works> {};
template <class F, class... A> constexpr bool is_invocable_v = is_invocable<F, A...>::value;
}
