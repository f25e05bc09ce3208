// The iterators of vector, string and array are pointers.
#define COMPARED_BY(Self, a_key, b_key) \
    friend bool operator==(const Self& a, const Self& b) { return a_key == b_key; } \
    friend bool operator!=(const Self& a, const Self& b) { return a_key != b_key; } \
    friend bool operator<(const Self& a, const Self& b) { return a_key < b_key; } \
    friend bool operator>(const Self& a, const Self& b) { return a_key > b_key; } \
    friend bool operator<=(const Self& a, const Self& b) { return a_key <= b_key; } \
    friend bool operator>=(const Self& a, const Self& b) { return a_key >= b_key; }
#define STEPS_AFTER(Self) \
    Self operator++(int) { Self old = *this; ++*this; return old; } \
    Self operator--(int) { Self old = *this; --*this; return old; }
// What follows from `+=`.
#define JUMPS(Self) \
    Self& operator-=(ptrdiff_t n) { return *this += -n; } \
    Self operator+(ptrdiff_t n) const { Self moved = *this; return moved += n; } \
    Self operator-(ptrdiff_t n) const { return *this + -n; } \
    friend Self operator+(ptrdiff_t n, const Self& it) { return it + n; } \
    decltype(auto) operator[](ptrdiff_t n) const { return *(*this + n); }
// What follows from a container's `begin` and `end`.
#define OTHER_ENDS \
    using reverse_iterator = std::reverse_iterator<iterator>; \
    using const_reverse_iterator = std::reverse_iterator<const_iterator>; \
    const_iterator cbegin() const { return begin(); } \
    const_iterator cend() const { return end(); } \
    reverse_iterator rbegin() { return reverse_iterator(end()); } \
    reverse_iterator rend() { return reverse_iterator(begin()); } \
    const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); } \
    const_reverse_iterator rend() const { return const_reverse_iterator(begin()); } \
    const_reverse_iterator crbegin() const { return rbegin(); } \
    const_reverse_iterator crend() const { return rend(); }
#define ELEMENTS_ARE(...) \
    using value_type = __VA_ARGS__; \
    using size_type = size_t; \
    using difference_type = ptrdiff_t; \
    using reference = value_type&; \
    using const_reference = const value_type&; \
    using pointer = value_type*; \
    using const_pointer = const value_type*;
// Keeps `(first, last)` apart from `(count, value)`.
#define RANGE_OF(It) template <class It, enable_if_t<!is_arithmetic_v<It>, int> = 0>
#define FORWARD(value) static_cast<decltype(value)&&>(value)

namespace std {
struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};

template <class Category, class T, class Distance = ptrdiff_t, class Pointer = T*,
          class Reference = T&>
struct iterator {
    using iterator_category = Category;
    using value_type = remove_cv_t<T>;
    using difference_type = Distance;
    using pointer = Pointer;
    using reference = Reference;
};
template <class It>
struct iterator_traits
    : iterator<typename It::iterator_category, typename It::value_type,
               typename It::difference_type, typename It::pointer, typename It::reference> {};
template <class T> struct iterator_traits<T*> : iterator<random_access_iterator_tag, T> {};
template <class It> using __value_of = typename iterator_traits<It>::value_type;
template <class It, class Tag>
constexpr bool __is_iterator = __is_base_of(Tag, typename iterator_traits<It>::iterator_category);
template <class It> constexpr bool __jumps = __is_iterator<It, random_access_iterator_tag>;

template <class It> ptrdiff_t distance(It first, It last) {
    if constexpr (__jumps<It>) {
        return last - first;
    } else {
        ptrdiff_t n = 0;
        for (; first != last; ++first) n++;
        return n;
    }
}
template <class It> void advance(It& it, ptrdiff_t n) {
    if constexpr (__jumps<It>) {
        it += n;
    } else {
        for (; n > 0; n--) ++it;
        if constexpr (__is_iterator<It, bidirectional_iterator_tag>)
            for (; n < 0; n++) --it;
    }
}
template <class It> It next(It it, ptrdiff_t n = 1) { std::advance(it, n); return it; }
template <class It> It prev(It it, ptrdiff_t n = 1) { std::advance(it, -n); return it; }

template <class It> struct reverse_iterator : iterator_traits<It> {
    It __after;
    reverse_iterator() : __after() {}
    explicit reverse_iterator(It after) : __after(after) {}
    template <class O> reverse_iterator(const reverse_iterator<O>& other) : __after(other.base()) {}
    It base() const { return __after; }
    decltype(auto) operator*() const { It at = __after; return *--at; }
    auto operator->() const { return &**this; }
    reverse_iterator& operator++() { --__after; return *this; }
    reverse_iterator& operator--() { ++__after; return *this; }
    reverse_iterator& operator+=(ptrdiff_t n) { __after -= n; return *this; }
    ptrdiff_t operator-(const reverse_iterator& other) const { return other.__after - __after; }
    STEPS_AFTER(reverse_iterator)
    JUMPS(reverse_iterator)
    COMPARED_BY(reverse_iterator, b.__after, a.__after)
};
template <class It> reverse_iterator<It> make_reverse_iterator(It it) {
    return reverse_iterator<It>(it);
}

template <class It> struct move_iterator : iterator<input_iterator_tag, __value_of<It>> {
    It __at;
    explicit move_iterator(It at) : __at(at) {}
    It base() const { return __at; }
    decltype(auto) operator*() const { return std::move(*__at); }
    move_iterator& operator++() { ++__at; return *this; }
    COMPARED_BY(move_iterator, a.__at, b.__at)
};
template <class It> move_iterator<It> make_move_iterator(It it) { return move_iterator<It>(it); }

template <class R> auto cbegin(const R& r) { return std::begin(r); }
template <class R> auto cend(const R& r) { return std::end(r); }
template <class R> auto rbegin(R& r) { return std::make_reverse_iterator(std::end(r)); }
template <class R> auto rend(R& r) { return std::make_reverse_iterator(std::begin(r)); }
template <class R> auto empty(const R& r) -> decltype(r.empty()) { return r.empty(); }

template <class Self> struct __output : iterator<output_iterator_tag, void, ptrdiff_t, void, void> {
    Self& operator*() { return static_cast<Self&>(*this); }
    Self& operator++() { return **this; }
    Self& operator++(int) { return **this; }
};
#define PUSHER(Self, maker, push) \
    template <class C> struct Self : __output<Self<C>> { \
        C* __into; \
        explicit Self(C& into) : __into(&into) {} \
        Self& operator=(typename C::value_type v) { __into->push(std::move(v)); return *this; } \
    }; \
    template <class C> Self<C> maker(C& into) { return Self<C>(into); }
PUSHER(back_insert_iterator, back_inserter, push_back)
PUSHER(front_insert_iterator, front_inserter, push_front)

template <class C> struct insert_iterator : __output<insert_iterator<C>> {
    C* __into;
    typename C::iterator __at;
    insert_iterator(C& into, typename C::iterator at) : __into(&into), __at(at) {}
    insert_iterator& operator=(typename C::value_type v) {
        __at = __into->insert(__at, std::move(v));
        ++__at;
        return *this;
    }
};
template <class C> insert_iterator<C> inserter(C& into, typename C::iterator at) {
    return insert_iterator<C>(into, at);
}

// The default comparisons of the algorithms and the containers.
struct __less {
    template <class A, class B> bool operator()(A&& a, B&& b) const { return a < b; }
};
struct __equal {
    template <class A, class B> bool operator()(A&& a, B&& b) const { return a == b; }
};
template <class A, class B, class Same = __equal, enable_if_t<!is_same_v<B, Same>, int> = 0>
bool equal(A a, A a_end, B b, Same same = Same()) {
    for (; a != a_end; ++a, ++b)
        if (!same(*a, *b)) return false;
    return true;
}
template <class A, class B, class Same = __equal>
bool equal(A a, A a_end, B b, B b_end, Same same = Same()) {
    return std::distance(a, a_end) == std::distance(b, b_end) && std::equal(a, a_end, b, same);
}
template <class A, class B, class Less = __less>
bool lexicographical_compare(A a, A a_end, B b, B b_end, Less less = Less()) {
    for (; a != a_end && b != b_end; ++a, ++b) {
        if (less(*a, *b)) return true;
        if (less(*b, *a)) return false;
    }
    return b != b_end;
}
}

#define COMPARED_BY_ELEMENTS(Self) \
    bool operator==(const Self& o) const { return std::equal(begin(), end(), o.begin(), o.end()); }\
    bool operator<(const Self& o) const { \
        return std::lexicographical_compare(begin(), end(), o.begin(), o.end()); \
    } \
    bool operator!=(const Self& o) const { return !(*this == o); } \
    bool operator>(const Self& o) const { return o < *this; } \
    bool operator<=(const Self& o) const { return !(o < *this); } \
    bool operator>=(const Self& o) const { return !(*this < o); }
