// What lists, maps and sets share: a ring of nodes, in the order that they are walked.
namespace std {
struct __link {
    __link* before;
    __link* after;
    // The link that closes the ring has no value.
    bool is_end = false;
    void put_before(__link* place) {
        before = place->before;
        after = place;
        before->after = this;
        after->before = this;
    }
    void take_out() {
        before->after = after;
        after->before = before;
    }
};
template <class Node, class T> struct __ring_iterator : iterator<bidirectional_iterator_tag, T> {
    __link* __at;
    __ring_iterator() : __at(nullptr) {}
    explicit __ring_iterator(__link* at) : __at(at) {}
    template <class U, enable_if_t<is_same_v<const U, T>, int> = 0>
    __ring_iterator(const __ring_iterator<Node, U>& other) : __at(other.__at) {}
    T& operator*() const {
        if (__at->is_end) __report_end();
        return static_cast<Node*>(__at)->value;
    }
    T* operator->() const { return &**this; }
    __ring_iterator& operator++() { __at = __at->after; return *this; }
    __ring_iterator& operator--() { __at = __at->before; return *this; }
    STEPS_AFTER(__ring_iterator)
    template <class U> bool operator==(__ring_iterator<Node, U> o) const { return __at == o.__at; }
    template <class U> bool operator!=(__ring_iterator<Node, U> o) const { return __at != o.__at; }
};
template <class T, class Link> struct __node : Link {
    T value;
    template <class... A> explicit __node(A&&... arguments) : value(FORWARD(arguments)...) {}
};

// `Seen` is `const T` if the elements cannot be changed.
template <class T, class Link, class Seen = T> struct __ring {
    ELEMENTS_ARE(T)
    using __cell = __node<T, Link>;
    using iterator = __ring_iterator<__cell, Seen>;
    using const_iterator = __ring_iterator<__cell, const T>;
    __link* __end = new __link;
    size_t __size = 0;

    __ring() { *__end = {__end, __end, true}; }
    __ring(const __ring&) = delete;
    ~__ring() {
        __clear();
        delete __end;
    }
    iterator begin() { return iterator(__end->after); }
    iterator end() { return iterator(__end); }
    const_iterator begin() const { return const_iterator(__end->after); }
    const_iterator end() const { return const_iterator(__end); }
    OTHER_ENDS
    size_t size() const { return __size; }
    bool empty() const { return __size == 0; }

    iterator __add(__cell* cell, __link* place) {
        cell->put_before(place);
        __size++;
        return iterator(cell);
    }
    iterator __remove(__link* at) {
        if (at->is_end) __report_end();
        iterator after(at->after);
        at->take_out();
        delete static_cast<__cell*>(at);
        __size--;
        return after;
    }
    void __clear() { while (__size) __remove(__end->after); }
    void __swap(__ring& other) {
        std::swap(__end, other.__end);
        std::swap(__size, other.__size);
    }
};
}
