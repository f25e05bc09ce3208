namespace std {
// The front end fills in the two fields.
template <class T> struct initializer_list {
    const T* first;
    size_t count;
    using value_type = T;
    using iterator = const T*;
    using const_iterator = const T*;
    DC initializer_list() : first(nullptr), count(0) {}
    DC size_t size() const { return count; }
    DC const T* begin() const { return first; }
    DC const T* end() const { return first + count; }
};
}
