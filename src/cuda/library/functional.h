#define BINARY(name, R, o) \
    template <class T = void> struct name { DC R operator()(const T& a, const T& b) const { return a o b; } }; \
    template <> struct name<void> { \
        template <class A, class B> DC auto operator()(const A& a, const B& b) const { return a o b; } \
    };
#define UNARY(name, R, o) \
    template <class T = void> struct name { DC R operator()(const T& a) const { return o a; } }; \
    template <> struct name<void> { template <class A> DC auto operator()(const A& a) const { return o a; } };

namespace std {
BINARY(plus, T, +) BINARY(minus, T, -) BINARY(multiplies, T, *) BINARY(divides, T, /) BINARY(modulus, T, %)
BINARY(bit_and, T, &) BINARY(bit_or, T, |) BINARY(bit_xor, T, ^)
BINARY(equal_to, bool, ==) BINARY(not_equal_to, bool, !=) BINARY(less, bool, <) BINARY(greater, bool, >)
BINARY(less_equal, bool, <=) BINARY(greater_equal, bool, >=) BINARY(logical_and, bool, &&) BINARY(logical_or, bool, ||)
UNARY(negate, T, -) UNARY(bit_not, T, ~) UNARY(logical_not, bool, !)
}
