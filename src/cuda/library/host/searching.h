// The algorithms that change nothing.
namespace std {
template <class It, class F> F for_each(It first, It last, F f) {
    for (; first != last; ++first) f(*first);
    return f;
}
template <class It, class F> It for_each_n(It first, ptrdiff_t n, F f) {
    for (; n > 0; n--, ++first) f(*first);
    return first;
}
template <class It, class T> It find(It first, It last, const T& value) {
    while (first != last && !(*first == value)) ++first;
    return first;
}
template <class It, class F> It find_if(It first, It last, F holds) {
    while (first != last && !holds(*first)) ++first;
    return first;
}
template <class It, class F> It find_if_not(It first, It last, F holds) {
    while (first != last && holds(*first)) ++first;
    return first;
}
template <class It, class F> bool all_of(It first, It last, F holds) {
    return std::find_if_not(first, last, holds) == last;
}
template <class It, class F> bool any_of(It first, It last, F holds) {
    return std::find_if(first, last, holds) != last;
}
template <class It, class F> bool none_of(It first, It last, F holds) {
    return !std::any_of(first, last, holds);
}
template <class It, class F> ptrdiff_t count_if(It first, It last, F holds) {
    ptrdiff_t n = 0;
    for (; first != last; ++first)
        if (holds(*first)) n++;
    return n;
}
template <class It, class T> ptrdiff_t count(It first, It last, const T& value) {
    return std::count_if(first, last, [&](const auto& x) { return x == value; });
}
template <class A, class B, class Same = __equal, enable_if_t<!is_same_v<B, Same>, int> = 0>
pair<A, B> mismatch(A a, A a_end, B b, Same same = Same()) {
    for (; a != a_end && same(*a, *b); ++a) ++b;
    return {a, b};
}
template <class A, class B, class Same = __equal>
pair<A, B> mismatch(A a, A a_end, B b, B b_end, Same same = Same()) {
    for (; a != a_end && b != b_end && same(*a, *b); ++a) ++b;
    return {a, b};
}
template <class A, class B, class Same = __equal>
A search(A a, A a_end, B b, B b_end, Same same = Same()) {
    while (a != a_end && std::mismatch(a, a_end, b, b_end, same).second != b_end) ++a;
    return a;
}
template <class A, class B> A find_first_of(A a, A a_end, B b, B b_end) {
    while (a != a_end && std::find(b, b_end, *a) == b_end) ++a;
    return a;
}
template <class It, class Same = __equal> It adjacent_find(It first, It last, Same same = Same()) {
    if (first == last) return last;
    for (It after = first; ++after != last; first = after)
        if (same(*first, *after)) return first;
    return last;
}
template <class A, class B> bool is_permutation(A a, A a_end, B b) {
    B b_end = std::next(b, std::distance(a, a_end));
    for (A at = a; at != a_end; ++at)
        if (std::count(a, a_end, *at) != std::count(b, b_end, *at)) return false;
    return true;
}

template <class It, class Less = __less> It min_element(It first, It last, Less less = Less()) {
    It best = first;
    if (first != last)
        while (++first != last)
            if (less(*first, *best)) best = first;
    return best;
}
template <class It, class Less = __less> It max_element(It first, It last, Less less = Less()) {
    It best = first;
    if (first != last)
        while (++first != last)
            if (less(*best, *first)) best = first;
    return best;
}
// Unlike max_element, it gives the last of the greatest.
template <class It, class Less = __less>
pair<It, It> minmax_element(It first, It last, Less less = Less()) {
    pair<It, It> best(first, first);
    for (; first != last; ++first) {
        if (less(*first, *best.first)) best.first = first;
        if (!less(*first, *best.second)) best.second = first;
    }
    return best;
}
template <class T> pair<T, T> minmax(initializer_list<T> list) {
    auto best = std::minmax_element(list.begin(), list.end());
    return {*best.first, *best.second};
}

template <class It, class Less = __less> It is_sorted_until(It first, It last, Less less = Less()) {
    It fall = std::adjacent_find(first, last, [&](auto& a, auto& b) { return less(b, a); });
    return fall == last ? last : ++fall;
}
template <class It, class Less = __less> bool is_sorted(It first, It last, Less less = Less()) {
    return std::is_sorted_until(first, last, less) == last;
}
template <class It, class F> It partition_point(It first, It last, F holds) {
    for (ptrdiff_t n = std::distance(first, last); n > 0;) {
        It middle = std::next(first, n / 2);
        if (holds(*middle)) {
            first = ++middle;
            n -= n / 2 + 1;
        } else {
            n /= 2;
        }
    }
    return first;
}
template <class It, class T, class Less = __less>
It lower_bound(It first, It last, const T& value, Less less = Less()) {
    return std::partition_point(first, last, [&](auto& x) { return less(x, value); });
}
template <class It, class T, class Less = __less>
It upper_bound(It first, It last, const T& value, Less less = Less()) {
    return std::partition_point(first, last, [&](auto& x) { return !less(value, x); });
}
template <class It, class T, class Less = __less>
pair<It, It> equal_range(It first, It last, const T& value, Less less = Less()) {
    return {std::lower_bound(first, last, value, less), std::upper_bound(first, last, value, less)};
}
template <class It, class T, class Less = __less>
bool binary_search(It first, It last, const T& value, Less less = Less()) {
    It at = std::lower_bound(first, last, value, less);
    return at != last && !less(value, *at);
}
}
