// deque, queue, stack and priority_queue.
#define DEQUE_ACCESS(c, It) \
    c T& operator[](size_t i) c { \
        if (i >= __size) __report_bounds("deque", i, __size); \
        return *__place(i); \
    } \
    c T& at(size_t i) c { \
        if (i >= __size) __throw_past("deque::_M_range_check", "__n", i, ">=", __size); \
        return *__place(i); \
    } \
    c T& front() c { __need_one(); return *__place(0); } \
    c T& back() c { __need_one(); return *__place(__size - 1); } \
    It begin() c { return It(this, 0); } \
    It end() c { return It(this, __size); }
#define ADAPTS(Container) \
    ELEMENTS_ARE(T) \
    using container_type = Container; \
    Container c; \
    bool empty() const { return c.empty(); } \
    size_t size() const { return c.size(); } \
    void push(T value) { emplace(std::move(value)); }

namespace std {
template <class C, class T> struct __deque_iterator : iterator<random_access_iterator_tag, T> {
    const C* __of;
    // It does not change when the front does.
    ptrdiff_t __number;
    __deque_iterator() : __of(nullptr), __number(0) {}
    __deque_iterator(const C* of, size_t index) : __of(of), __number(of->__start + index) {}
    operator __deque_iterator<C, const T>() const { return {__of, __index()}; }
    size_t __index() const { return __number - __of->__start; }
    T& operator*() const { return const_cast<T&>((*__of)[__index()]); }
    T* operator->() const { return &**this; }
    __deque_iterator& operator+=(ptrdiff_t n) { __number += n; return *this; }
    __deque_iterator& operator++() { return *this += 1; }
    __deque_iterator& operator--() { return *this -= 1; }
    ptrdiff_t operator-(const __deque_iterator& other) const { return __number - other.__number; }
    STEPS_AFTER(__deque_iterator)
    JUMPS(__deque_iterator)
    COMPARED_BY(__deque_iterator, a.__number, b.__number)
};

// Elements lie in pages, and never move. Page `n` is at `n` modulo the number of pages.
template <class T> struct deque {
    static constexpr size_t __page_size = 64;
    vector<T*> __pages;
    size_t __start = 0;
    size_t __size = 0;
    ELEMENTS_ARE(T)
    using iterator = __deque_iterator<deque, T>;
    using const_iterator = __deque_iterator<deque, const T>;

    deque() {}
    explicit deque(size_t n) { while (n--) emplace_back(); }
    deque(size_t n, const T& value) { resize(n, value); }
    RANGE_OF(It) deque(It first, It last) { for (; first != last; ++first) emplace_back(*first); }
    deque(initializer_list<T> list) : deque(list.begin(), list.end()) {}
    deque(const deque& other) : deque(other.begin(), other.end()) {}
    deque(deque&& other) { swap(other); }
    deque& operator=(deque other) { swap(other); return *this; }
    ~deque() {
        clear();
        for (T* page : __pages) ::operator delete((void*)page);
    }
    void swap(deque& other) {
        __pages.swap(other.__pages);
        std::swap(__start, other.__start);
        std::swap(__size, other.__size);
    }

    DEQUE_ACCESS(, iterator) DEQUE_ACCESS(const, const_iterator)
    OTHER_ENDS
    COMPARED_BY_ELEMENTS(deque)
    size_t size() const { return __size; }
    bool empty() const { return __size == 0; }
    void clear() { while (__size) pop_back(); }
    void resize(size_t n, const T& value = T()) {
        while (__size > n) pop_back();
        while (__size < n) emplace_back(value);
    }
    template <class... A> T& emplace_back(A&&... arguments) {
        new (__room_at(__size)) T(FORWARD(arguments)...);
        return *__place(__size++);
    }
    template <class... A> T& emplace_front(A&&... arguments) {
        new (__room_at(-1)) T(FORWARD(arguments)...);
        __start--;
        __size++;
        return *__place(0);
    }
    void push_back(T value) { emplace_back(std::move(value)); }
    void push_front(T value) { emplace_front(std::move(value)); }
    void pop_back() {
        std::destroy_at(&back());
        __size--;
    }
    void pop_front() {
        std::destroy_at(&front());
        __start++;
        __size--;
    }
    iterator insert(const_iterator at, T value) {
        iterator place(this, at.__index());
        push_back(std::move(value));
        std::rotate(place, end() - 1, end());
        return place;
    }
    iterator erase(const_iterator first, const_iterator last) {
        iterator place(this, first.__index());
        if (first != last) std::move(place + (last - first), end(), place);
        for (; first != last; ++first) pop_back();
        return place;
    }
    iterator erase(const_iterator at) { return erase(at, at + 1); }

    void __need_one() const { if (!__size) __report_bounds("queue or stack", -1, 0); }
    T*& __page_of(size_t i) const {
        return __pages.__first[(__start + i) / __page_size % __pages.__size];
    }
    T* __place(size_t i) const { return __page_of(i) + (__start + i) % __page_size; }
    void* __room_at(size_t i) {
        // A page to spare keeps the two ends from sharing one.
        if (__size + __page_size >= __pages.__size * __page_size) __double();
        if (!__page_of(i)) __page_of(i) = allocator<T>().allocate(__page_size);
        return __place(i);
    }
    void __double() {
        vector<T*> more(__pages.empty() ? 2 : 2 * __pages.size());
        for (size_t i = 0; i < __pages.size(); i++)
            more[(__start / __page_size + i) % more.size()] = __page_of(i * __page_size);
        __pages.swap(more);
    }
};

template <class T, class Container = deque<T>> struct queue {
    ADAPTS(Container)
    template <class... A> void emplace(A&&... arguments) { c.emplace_back(FORWARD(arguments)...); }
    T& front() { return c.front(); }
    T& back() { return c.back(); }
    const T& front() const { return c.front(); }
    const T& back() const { return c.back(); }
    void pop() { c.pop_front(); }
    void swap(queue& other) { c.swap(other.c); }
};
template <class T, class Container = deque<T>> struct stack {
    ADAPTS(Container)
    template <class... A> void emplace(A&&... arguments) { c.emplace_back(FORWARD(arguments)...); }
    T& top() { return c.back(); }
    const T& top() const { return c.back(); }
    void pop() { c.pop_back(); }
    void swap(stack& other) { c.swap(other.c); }
};
template <class T, class Container = vector<T>, class Less = less<T>> struct priority_queue {
    ADAPTS(Container)
    Less comp;
    priority_queue() : comp() {}
    explicit priority_queue(const Less& less) : comp(less) {}
    RANGE_OF(It) priority_queue(It first, It last, const Less& less = Less())
        : c(first, last), comp(less) {
        std::make_heap(c.begin(), c.end(), comp);
    }
    template <class... A> void emplace(A&&... arguments) {
        c.emplace_back(FORWARD(arguments)...);
        std::push_heap(c.begin(), c.end(), comp);
    }
    const T& top() const { return c.front(); }
    void pop() {
        std::pop_heap(c.begin(), c.end(), comp);
        c.pop_back();
    }
};
}
