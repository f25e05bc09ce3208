// <numeric>.
namespace std {
template <class It, class T> void iota(It first, It last, T value) {
    for (; first != last; ++first, ++value) *first = value;
}
template <class It, class T> T accumulate(It first, It last, T sum) {
    for (; first != last; ++first) sum = sum + *first;
    return sum;
}
template <class It, class T, class Add> T accumulate(It first, It last, T sum, Add add) {
    for (; first != last; ++first) sum = add(sum, *first);
    return sum;
}
template <class A, class B, class T, class Add = plus<>, class Times = multiplies<>>
T inner_product(A a, A a_end, B b, T sum, Add add = Add(), Times times = Times()) {
    for (; a != a_end; ++a, ++b) sum = add(sum, times(*a, *b));
    return sum;
}

// Adds `n` terms. GCC's library takes four at a time where it can, which decides how floats round.
template <class T, class Add, class Next>
T __sum_of(ptrdiff_t n, bool by_fours, T sum, Add& add, Next next) {
    auto two = [&]() -> T {
        auto first = next();
        return add(first, next());
    };
    for (; by_fours && n >= 4; n -= 4) {
        T front = two();
        T four = add(front, two());
        sum = add(sum, four);
    }
    for (; n > 0; n--) sum = add(sum, next());
    return sum;
}
template <class It, class T = __value_of<It>, class Add = plus<>>
T reduce(It first, It last, T sum = T(), Add add = Add()) {
    auto next = [&] { return *first++; };
    return std::__sum_of(std::distance(first, last), __jumps<It>, sum, add, next);
}
template <class It, class T, class Add, class F>
T transform_reduce(It first, It last, T sum, Add add, F f) {
    auto next = [&] { return f(*first++); };
    return std::__sum_of(std::distance(first, last), __jumps<It>, sum, add, next);
}
template <class A, class B, class T, class Add, class Times>
T transform_reduce(A a, A a_end, B b, T sum, Add add, Times times) {
    auto next = [&] { return times(*a++, *b++); };
    return std::__sum_of(std::distance(a, a_end), __jumps<A> && __jumps<B>, sum, add, next);
}
template <class A, class B, class T> T transform_reduce(A a, A a_end, B b, T sum) {
    return std::transform_reduce(a, a_end, b, sum, plus<>(), multiplies<>());
}

template <class It, class Out, class Add, class T>
Out inclusive_scan(It first, It last, Out to, Add add, T sum) {
    for (; first != last; ++first, ++to) {
        sum = add(sum, *first);
        *to = sum;
    }
    return to;
}
template <class It, class Out, class Add = plus<>>
Out inclusive_scan(It first, It last, Out to, Add add = Add()) {
    if (first == last) return to;
    __value_of<It> sum = *first;
    *to = sum;
    return std::inclusive_scan(++first, last, ++to, add, sum);
}
template <class It, class Out, class Add = plus<>>
Out partial_sum(It first, It last, Out to, Add add = Add()) {
    return std::inclusive_scan(first, last, to, add);
}
template <class It, class Out, class T, class Add = plus<>>
Out exclusive_scan(It first, It last, Out to, T sum, Add add = Add()) {
    for (; first != last; ++first, ++to) {
        T before = sum;
        sum = add(sum, *first);
        *to = before;
    }
    return to;
}
template <class It, class Out, class Subtract = minus<>>
Out adjacent_difference(It first, It last, Out to, Subtract subtract = Subtract()) {
    if (first == last) return to;
    __value_of<It> before = *first;
    *to = before;
    while (++first != last) {
        __value_of<It> value = *first;
        *++to = subtract(value, before);
        before = value;
    }
    return ++to;
}
}
