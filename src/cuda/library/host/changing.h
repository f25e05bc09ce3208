// The algorithms that copy, fill and rearrange.
namespace std {
template <class It, class Out> Out copy(It first, It last, Out to) {
    if constexpr (__copies_bytes<It, Out>) {
        if (first < last) memmove((void*)to, first, (last - first) * sizeof(*to));
        return to + (last - first);
    } else {
        for (; first != last; ++first, ++to) *to = *first;
        return to;
    }
}
template <class It, class Out> Out copy_n(It first, ptrdiff_t n, Out to) {
    if constexpr (__jumps<It>) {
        return n > 0 ? std::copy(first, first + n, to) : to;
    } else {
        for (; n > 0; ++to) {
            *to = *first;
            if (--n) ++first;
        }
        return to;
    }
}
template <class It, class Out, class F> Out copy_if(It first, It last, Out to, F holds) {
    for (; first != last; ++first)
        if (holds(*first)) *to++ = *first;
    return to;
}
template <class It, class Out> Out copy_backward(It first, It last, Out to) {
    while (first != last) *--to = *--last;
    return to;
}
template <class It, class Out> Out move(It first, It last, Out to) {
    for (; first != last; ++first, ++to) *to = std::move(*first);
    return to;
}
template <class It, class Out> Out move_backward(It first, It last, Out to) {
    while (first != last) *--to = std::move(*--last);
    return to;
}
template <class It, class T> void fill(It first, It last, const T& value) {
    if constexpr (is_pointer_v<It> && is_arithmetic_v<remove_reference_t<decltype(*first)>>)
        std::uninitialized_fill(first, last, value);
    else
        for (; first != last; ++first) *first = value;
}
template <class It, class T> It fill_n(It first, ptrdiff_t n, const T& value) {
    for (; n > 0; n--, ++first) *first = value;
    return first;
}
template <class It, class F> void generate(It first, It last, F make) {
    for (; first != last; ++first) *first = make();
}
template <class It, class F> It generate_n(It first, ptrdiff_t n, F make) {
    for (; n > 0; n--, ++first) *first = make();
    return first;
}
template <class It, class Out, class F> Out transform(It first, It last, Out to, F f) {
    for (; first != last; ++first, ++to) *to = f(*first);
    return to;
}
template <class A, class B, class Out, class F> Out transform(A a, A a_end, B b, Out to, F f) {
    for (; a != a_end; ++a, ++b, ++to) *to = f(*a, *b);
    return to;
}
template <class It, class F, class T> void replace_if(It first, It last, F holds, const T& with) {
    for (; first != last; ++first)
        if (holds(*first)) *first = with;
}
template <class It, class T> void replace(It first, It last, const T& old, const T& with) {
    std::replace_if(first, last, [&](auto& x) { return x == old; }, with);
}
template <class It, class F> It remove_if(It first, It last, F holds) {
    It kept = std::find_if(first, last, holds);
    if (kept != last)
        for (first = kept; ++first != last;)
            if (!holds(*first)) *kept++ = std::move(*first);
    return kept;
}
using ::remove;
template <class It, class T> It remove(It first, It last, const T& value) {
    return std::remove_if(first, last, [&](auto& x) { return x == value; });
}
template <class It, class Same = __equal> It unique(It first, It last, Same same = Same()) {
    if (first == last) return last;
    It kept = first;
    while (++first != last)
        if (!same(*kept, *first) && ++kept != first) *kept = std::move(*first);
    return ++kept;
}

template <class A, class B> void iter_swap(A a, B b) { swap(*a, *b); }
template <class A, class B> B swap_ranges(A a, A a_end, B b) {
    for (; a != a_end; ++a, ++b) swap(*a, *b);
    return b;
}
template <class It> void reverse(It first, It last) {
    for (; first != last && first != --last; ++first) swap(*first, *last);
}
template <class It, class Out> Out reverse_copy(It first, It last, Out to) {
    while (first != last) *to++ = *--last;
    return to;
}
template <class It> It rotate(It first, It middle, It last) {
    std::reverse(first, middle);
    std::reverse(middle, last);
    std::reverse(first, last);
    return std::next(first, std::distance(middle, last));
}
template <class It, class F> It partition(It first, It last, F holds) {
    for (;; ++first) {
        while (first != last && holds(*first)) ++first;
        do {
            if (first == last || first == --last) return first;
        } while (!holds(*last));
        swap(*first, *last);
    }
}
template <class It, class F> It stable_partition(It first, It last, F holds) {
    ptrdiff_t n = std::distance(first, last);
    if (n <= 1) return n == 1 && holds(*first) ? last : first;
    It middle = std::next(first, n / 2);
    It left_end = std::stable_partition(first, middle, holds);
    return std::rotate(left_end, middle, std::stable_partition(middle, last, holds));
}
template <class It> void random_shuffle(It first, It last) {
    for (ptrdiff_t i = 1; i < last - first; i++) {
        ptrdiff_t other = rand() % (i + 1);
        if (other != i) swap(first[i], first[other]);
    }
}
template <class It, class Less = __less>
bool next_permutation(It first, It last, Less less = Less()) {
    reverse_iterator<It> back(last), front(first);
    auto pivot = std::is_sorted_until(back, front, less);
    if (pivot != front) swap(*pivot, *std::upper_bound(back, pivot, *pivot, less));
    std::reverse(pivot.base(), last);
    return pivot != front;
}

template <class A, class B, class Out, class Less = __less>
Out merge(A a, A a_end, B b, B b_end, Out to, Less less = Less()) {
    for (; a != a_end && b != b_end; ++to) {
        if (less(*b, *a)) { *to = *b; ++b; }
        else { *to = *a; ++a; }
    }
    return std::copy(b, b_end, std::copy(a, a_end, to));
}
// Keeps what is only in the first sorted range, only in the second, or in both.
#define SET_OPERATION(name, keeps_first, keeps_second, keeps_both) \
    template <class A, class B, class Out, class Less = __less> \
    Out name(A a, A a_end, B b, B b_end, Out to, Less less = Less()) { \
        while (a != a_end || b != b_end) { \
            bool only_first = b == b_end || (a != a_end && less(*a, *b)); \
            bool only_second = !only_first && (a == a_end || less(*b, *a)); \
            if (only_second && keeps_second) *to++ = *b; \
            if (!only_second && (only_first ? keeps_first : keeps_both)) *to++ = *a; \
            if (!only_second) ++a; \
            if (!only_first) ++b; \
        } \
        return to; \
    }
SET_OPERATION(set_union, true, true, true)
SET_OPERATION(set_intersection, false, false, true)
SET_OPERATION(set_difference, true, false, false)
SET_OPERATION(set_symmetric_difference, true, true, false)
}
