namespace std {
template <class T> struct allocator {
    ELEMENTS_ARE(T)
    template <class U> struct rebind { using other = allocator<U>; };
    allocator() {}
    template <class U> allocator(const allocator<U>&) {}
    T* allocate(size_t n) { return (T*)::operator new(n * sizeof(T)); }
    void deallocate(T* first, size_t) { ::operator delete((void*)first); }
    bool operator==(const allocator&) const { return true; }
    bool operator!=(const allocator&) const { return false; }
};

template <class T> void destroy_at(T* object) { object->~T(); }
template <class T> void destroy(T* first, T* last) {
    if constexpr (!__is_trivially_copyable(T))
        for (; first != last; ++first) first->~T();
}
template <class T, class V> void uninitialized_fill(T* first, T* last, const V& value) {
    if constexpr (__is_trivially_copyable(T)) {
        if (first == last) return;
        // Doubling what is filled takes few steps of the host.
        new ((void*)first) T(value);
        size_t n = last - first;
        for (size_t done = 1; done < n; done *= 2)
            memcpy((void*)(first + done), first, (done < n - done ? done : n - done) * sizeof(T));
    } else {
        for (; first != last; ++first) new ((void*)first) T(value);
    }
}
// Whether copying from `From` to `To` is copying bytes.
template <class From, class To> constexpr bool __copies_bytes = false;
template <class From, class To>
constexpr bool __copies_bytes<From*, To*> =
    is_same_v<remove_const_t<From>, To> && __is_trivially_copyable(To);

template <class It, class T> T* uninitialized_copy(It first, It last, T* to) {
    if constexpr (__copies_bytes<It, T*>) {
        if (first != last) memcpy((void*)to, first, (last - first) * sizeof(T));
        return to + (last - first);
    } else {
        for (; first != last; ++first, ++to) new ((void*)to) T(*first);
        return to;
    }
}
}
