#define VECTOR_ACCESS(c) \
    c T& operator[](size_t i) c { \
        if (i >= __size) __report_bounds("vector", i, __size); \
        return __first[i]; \
    } \
    c T& at(size_t i) c { \
        if (i >= __size) __throw_past("vector::_M_range_check", "__n", i, ">=", __size); \
        return __first[i]; \
    } \
    c T& front() c { __need_one(); return __first[0]; } \
    c T& back() c { __need_one(); return __first[__size - 1]; } \
    c T* data() c { return __first; } \
    c T* begin() c { return __first; } \
    c T* end() c { return __first + __size; }

namespace std {
// A `vector<bool>` is no special case: it has a byte for each element.
template <class T, class Allocator = allocator<T>> struct vector {
    T* __first = nullptr;
    size_t __size = 0;
    size_t __room = 0;
    Allocator __heap = Allocator();
    ELEMENTS_ARE(T)
    using allocator_type = Allocator;
    using iterator = T*;
    using const_iterator = const T*;

    vector() {}
    explicit vector(const Allocator& heap) : __heap(heap) {}
    explicit vector(size_t n) { __start(n); resize(n); }
    vector(size_t n, const T& value) { __start(n); __fill_to(n, value); }
    vector(initializer_list<T> list) { __append(list.begin(), list.end()); }
    RANGE_OF(It) vector(It first, It last) { __append(first, last); }
    vector(const vector& other) : __heap(other.__heap) { __append(other.begin(), other.end()); }
    vector(vector&& other) : __heap(other.__heap) { swap(other); }
    ~vector() {
        clear();
        if (__first) __heap.deallocate(__first, __room);
    }

    vector& operator=(const vector& other) {
        if (this != &other) assign(other.begin(), other.end());
        return *this;
    }
    vector& operator=(vector&& other) { vector(std::move(other)).swap(*this); return *this; }
    vector& operator=(initializer_list<T> list) { assign(list); return *this; }
    void assign(initializer_list<T> list) { assign(list.begin(), list.end()); }
    void assign(size_t n, T value) { clear(); __start(n); __fill_to(n, value); }
    RANGE_OF(It) void assign(It first, It last) {
        if constexpr (__copies_bytes<It, T*>) {
            // The range may be a part of this vector.
            if (first != last && size_t(last - first) <= __size) {
                __size = last - first;
                memmove((void*)__first, first, __size * sizeof(T));
                return;
            }
        }
        clear();
        __append(first, last);
    }
    void swap(vector& other) {
        std::swap(__first, other.__first);
        std::swap(__size, other.__size);
        std::swap(__room, other.__room);
        std::swap(__heap, other.__heap);
    }

    void __need_one() const { if (!__size) __report_bounds("vector", -1, 0); }
    VECTOR_ACCESS() VECTOR_ACCESS(const)
    OTHER_ENDS
    COMPARED_BY_ELEMENTS(vector)
    size_t size() const { return __size; }
    bool empty() const { return __size == 0; }
    size_t capacity() const { return __room; }
    size_t max_size() const { return (~size_t(0) >> 1) / sizeof(T); }

    void reserve(size_t n) {
        if (n > max_size()) throw length_error("vector::reserve");
        if (n > __room) __move_to(__heap.allocate(n), n);
    }
    void shrink_to_fit() {
        if (__size < __room) __move_to(__size ? __heap.allocate(__size) : nullptr, __size);
    }
    void clear() { __cut_to(0); }
    void resize(size_t n) {
        if (n <= __size) return __cut_to(n);
        __make_room(n - __size);
        if constexpr (__is_trivially_copyable(T) && __is_constructible(T, const T&))
            __fill_to(n, T());
        else
            for (; __size < n; __size++) new ((void*)(__first + __size)) T();
    }
    void resize(size_t n, T value) {
        if (n <= __size) return __cut_to(n);
        __make_room(n - __size);
        __fill_to(n, value);
    }

    void push_back(const T& value) {
        if (__size == __room) return __grow_with(value);
        new ((void*)(__first + __size)) T(value);
        __size++;
    }
    void push_back(T&& value) {
        if (__size == __room) return __grow_with(static_cast<T&&>(value));
        new ((void*)(__first + __size)) T(static_cast<T&&>(value));
        __size++;
    }
    template <class... A> T& emplace_back(A&&... arguments) {
        if (__size == __room) {
            __grow_with(static_cast<A&&>(arguments)...);
        } else {
            new ((void*)(__first + __size)) T(static_cast<A&&>(arguments)...);
            __size++;
        }
        return __first[__size - 1];
    }
    void pop_back() { __need_one(); __cut_to(__size - 1); }

    template <class... A> T* emplace(const T* at, A&&... arguments) {
        T value = T(static_cast<A&&>(arguments)...);
        return __insert(at, &value, 1);
    }
    T* insert(const T* at, T value) { return __insert(at, &value, 1); }
    T* insert(const T* at, size_t n, const T& value) {
        return __insert(at, vector(n, value).data(), n);
    }
    T* insert(const T* at, initializer_list<T> list) {
        return insert(at, list.begin(), list.end());
    }
    RANGE_OF(It) T* insert(const T* at, It first, It last) {
        vector values(first, last);
        return __insert(at, values.data(), values.size());
    }
    T* erase(const T* at) {
        if (at == end()) __report_bounds("vector", __size, __size);
        return erase(at, at + 1);
    }
    T* erase(const T* first, const T* last) {
        size_t from = __index(first);
        size_t n = __index(last) - from;
        if (n > __size) __report_bounds("vector", from, from + n);
        if (n) {
            for (size_t i = from; i + n < __size; i++) __first[i] = std::move(__first[i + n]);
            __cut_to(__size - n);
        }
        return __first + from;
    }

    size_t __index(const T* at) const {
        size_t index = at - __first;
        if (index > __size) __report_bounds("vector", index, __size);
        return index;
    }
    void __start(size_t n) {
        if (n > max_size()) throw length_error("cannot create std::vector larger than max_size()");
        reserve(n);
    }
    size_t __grown(size_t more) const { return __size + (more > __size ? more : __size); }
    void __make_room(size_t more) {
        if (more > max_size() - __size) throw length_error("vector::_M_default_append");
        if (more > __room - __size) reserve(__grown(more));
    }
    void __move_to(T* fresh, size_t room) {
        if constexpr (__is_trivially_copyable(T)) {
            std::uninitialized_copy(begin(), end(), fresh);
        } else {
            for (size_t i = 0; i < __size; i++) new ((void*)(fresh + i)) T(std::move(__first[i]));
            std::destroy(begin(), end());
        }
        if (__first) __heap.deallocate(__first, __room);
        __first = fresh;
        __room = room;
    }
    // The new element is made first, since its arguments may be among the old ones.
    template <class... A> void __grow_with(A&&... arguments) {
        size_t room = __grown(1);
        T* fresh = __heap.allocate(room);
        new ((void*)(fresh + __size)) T(static_cast<A&&>(arguments)...);
        __move_to(fresh, room);
        __size++;
    }
    void __cut_to(size_t n) {
        std::destroy(__first + n, __first + __size);
        __size = n;
    }
    void __fill_to(size_t n, const T& value) {
        std::uninitialized_fill(__first + __size, __first + n, value);
        __size = n;
    }
    template <class It> void __append(It first, It last) {
        if constexpr (__is_iterator<It, forward_iterator_tag>) {
            __start(std::distance(first, last));
            __size = std::uninitialized_copy(first, last, __first) - __first;
        } else {
            for (; first != last; ++first) emplace_back(*first);
        }
    }
    T* __insert(const T* at, T* values, size_t n) {
        size_t index = __index(at);
        if (n == 0) return __first + index;
        __make_room(n);
        for (size_t i = __size + n; i-- > index;) {
            T& source = i >= index + n ? __first[i - n] : values[i - index];
            if (i >= __size) new ((void*)(__first + i)) T(std::move(source));
            else __first[i] = std::move(source);
        }
        __size += n;
        return __first + index;
    }
};
template <class T> vector(initializer_list<T>) -> vector<T>;
template <class T> vector(size_t, T) -> vector<T>;
RANGE_OF(It) vector(It, It) -> vector<__value_of<It>>;
}
