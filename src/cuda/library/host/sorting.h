// Equal elements end up in the order that GCC's library leaves them in.
namespace std {
template <class It, class T, class Less>
void __sift_up(It first, ptrdiff_t hole, ptrdiff_t top, T& value, Less& less) {
    for (; hole > top && less(first[(hole - 1) / 2], value); hole = (hole - 1) / 2)
        first[hole] = std::move(first[(hole - 1) / 2]);
    first[hole] = std::move(value);
}
// The hole sinks to a leaf, and the value rises from there.
template <class It, class Less>
void __sift_down(It first, ptrdiff_t top, ptrdiff_t n, __value_of<It> value, Less& less) {
    ptrdiff_t hole = top;
    while (2 * hole + 1 < n) {
        ptrdiff_t child = 2 * hole + 1;
        if (child + 1 < n && !less(first[child + 1], first[child])) child++;
        first[hole] = std::move(first[child]);
        hole = child;
    }
    std::__sift_up(first, hole, top, value, less);
}
template <class It, class Less> void __swap_top(It first, It last, It with, Less& less) {
    __value_of<It> value = std::move(*with);
    *with = std::move(*first);
    std::__sift_down(first, 0, last - first, std::move(value), less);
}
template <class It, class Less = __less> void push_heap(It first, It last, Less less = Less()) {
    __value_of<It> value = std::move(*(last - 1));
    std::__sift_up(first, last - first - 1, 0, value, less);
}
template <class It, class Less = __less> void pop_heap(It first, It last, Less less = Less()) {
    if (last - first > 1) std::__swap_top(first, last - 1, last - 1, less);
}
template <class It, class Less = __less> void make_heap(It first, It last, Less less = Less()) {
    for (ptrdiff_t top = (last - first) / 2 - 1; top >= 0; top--)
        std::__sift_down(first, top, last - first, std::move(first[top]), less);
}
template <class It, class Less = __less> void sort_heap(It first, It last, Less less = Less()) {
    for (; last - first > 1; --last) std::pop_heap(first, last, less);
}
template <class It, class Less> void __heap_of_least(It first, It middle, It last, Less& less) {
    std::make_heap(first, middle, less);
    for (It at = middle; at < last; ++at)
        if (less(*at, *first)) std::__swap_top(first, middle, at, less);
}
template <class It, class Less = __less>
void partial_sort(It first, It middle, It last, Less less = Less()) {
    std::__heap_of_least(first, middle, last, less);
    std::sort_heap(first, middle, less);
}

template <class It, class Less> void __insertion_sort(It first, It last, Less& less) {
    if (first == last) return;
    for (It at = first + 1; at != last; ++at) {
        __value_of<It> value = std::move(*at);
        It hole = at;
        for (; hole != first && less(value, *(hole - 1)); --hole)
            *hole = static_cast<__value_of<It>&&>(*(hole - 1));
        *hole = static_cast<__value_of<It>&&>(value);
    }
}
template <class It, class Less> It __median(It a, It b, It c, Less& less) {
    if (less(*a, *b)) return less(*b, *c) ? b : less(*a, *c) ? c : a;
    return less(*a, *c) ? a : less(*b, *c) ? c : b;
}
template <class It, class Less> It __split(It first, It last, Less& less) {
    swap(*first, *std::__median(first + 1, first + (last - first) / 2, last - 1, less));
    for (It low = first + 1;; ++low) {
        while (less(*low, *first)) ++low;
        do --last; while (less(*first, *last));
        if (!(low < last)) return low;
        swap(*low, *last);
    }
}
// After so many splits, a heap takes over.
inline int __most_splits(ptrdiff_t n) {
    int splits = 0;
    for (; n > 1; n /= 2) splits += 2;
    return splits;
}
template <class It, class Less> void __sort_roughly(It first, It last, int splits, Less& less) {
    while (last - first > 16) {
        if (splits-- == 0) return std::partial_sort(first, last, last, less);
        It cut = std::__split(first, last, less);
        std::__sort_roughly(cut, last, splits, less);
        last = cut;
    }
}
template <class It, class Less = __less> void sort(It first, It last, Less less = Less()) {
    std::__sort_roughly(first, last, __most_splits(last - first), less);
    std::__insertion_sort(first, last, less);
}
template <class It, class Less = __less>
void nth_element(It first, It nth, It last, Less less = Less()) {
    if (nth == last) return;
    for (int splits = __most_splits(last - first); last - first > 3; splits--) {
        if (splits == 0) {
            std::__heap_of_least(first, nth + 1, last, less);
            return std::iter_swap(first, nth);
        }
        It cut = std::__split(first, last, less);
        if (cut <= nth) first = cut;
        else last = cut;
    }
    std::__insertion_sort(first, last, less);
}

template <class It, class Less = __less>
void inplace_merge(It first, It middle, It last, Less less = Less()) {
    vector<__value_of<It>> left(std::make_move_iterator(first), std::make_move_iterator(middle));
    for (auto& value : left) {
        for (; middle != last && less(*middle, value); ++middle) *first++ = std::move(*middle);
        *first++ = std::move(value);
    }
}
template <class It, class Less = __less> void stable_sort(It first, It last, Less less = Less()) {
    if (last - first <= 16) return std::__insertion_sort(first, last, less);
    It middle = first + (last - first) / 2;
    std::stable_sort(first, middle, less);
    std::stable_sort(middle, last, less);
    std::inplace_merge(first, middle, last, less);
}
}
