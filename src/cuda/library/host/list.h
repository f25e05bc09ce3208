#define LIST_ENDS(c) \
    c T& front() c { return *begin(); } \
    c T& back() c { return *--end(); }

namespace std {
template <class T> struct list : __ring<T, __link> {
    using __base = __ring<T, __link>;
    using iterator = typename __base::iterator;
    using const_iterator = typename __base::const_iterator;
    using __base::begin;
    using __base::end;

    list() {}
    explicit list(size_t n) { while (n--) emplace_back(); }
    list(size_t n, const T& value) { while (n--) emplace_back(value); }
    RANGE_OF(It) list(It first, It last) { for (; first != last; ++first) emplace_back(*first); }
    list(initializer_list<T> values) : list(values.begin(), values.end()) {}
    list(const list& other) : list(other.begin(), other.end()) {}
    list(list&& other) { swap(other); }
    list& operator=(list other) { swap(other); return *this; }
    void swap(list& other) { this->__swap(other); }
    void clear() { this->__clear(); }
    LIST_ENDS() LIST_ENDS(const)
    COMPARED_BY_ELEMENTS(list)

    template <class... A> iterator emplace(const_iterator at, A&&... arguments) {
        return this->__add(new __node<T, __link>(FORWARD(arguments)...), at.__at);
    }
    template <class... A> T& emplace_back(A&&... a) { return *emplace(end(), FORWARD(a)...); }
    template <class... A> T& emplace_front(A&&... a) { return *emplace(begin(), FORWARD(a)...); }
    iterator insert(const_iterator at, T value) { return emplace(at, std::move(value)); }
    void push_back(T value) { emplace(end(), std::move(value)); }
    void push_front(T value) { emplace(begin(), std::move(value)); }
    iterator erase(const_iterator at) { return this->__remove(at.__at); }
    iterator erase(const_iterator first, const_iterator last) {
        while (first != last) first = erase(first);
        return iterator(last.__at);
    }
    void pop_front() { erase(begin()); }
    void pop_back() { erase(--end()); }
    template <class F> void remove_if(F holds) {
        for (iterator at = begin(); at != end();) at = holds(*at) ? erase(at) : std::next(at);
    }
    void remove(T value) { remove_if([&](const T& x) { return x == value; }); }
    void splice(const_iterator place, list& other, const_iterator at) {
        if (place == at) return;
        at.__at->take_out();
        at.__at->put_before(place.__at);
        other.__size--;
        this->__size++;
    }
    void splice(const_iterator place, list& other) {
        while (!other.empty()) splice(place, other, other.begin());
    }
    void reverse() {
        for (iterator at = begin(); at != end();) splice(begin(), *this, at++);
    }
    template <class Less = __less> void sort(Less less = Less()) {
        vector<iterator> order;
        for (iterator at = begin(); at != end(); ++at) order.push_back(at);
        auto precedes = [&](iterator a, iterator b) { return less(*a, *b); };
        std::stable_sort(order.begin(), order.end(), precedes);
        for (iterator at : order) splice(end(), *this, at);
    }
};
}
