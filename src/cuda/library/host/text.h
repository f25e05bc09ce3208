// What a string and a string_view share: all that only reads.
#define SEARCH(name, from, ...) \
    size_t name(__text wanted, size_t at = from) const { return __VA_ARGS__; } \
    size_t name(char c, size_t at = from) const { return name(__text(&c, 1), at); } \
    size_t name(const char* s, size_t at, size_t n) const { return name(__text(s, n), at); }

namespace std {
struct __text {
    char* __first;
    size_t __size;
    using value_type = char;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using const_reference = const char&;
    using const_iterator = const char*;
    static constexpr size_t npos = ~size_t(0);

    constexpr __text(const char* s, size_t n) : __first(const_cast<char*>(s)), __size(n) {}
    constexpr __text(const char* s) : __first(const_cast<char*>(s)), __size(0) {
        while (s[__size]) __size++;
    }
    constexpr size_t size() const { return __size; }
    constexpr size_t length() const { return __size; }
    constexpr bool empty() const { return __size == 0; }

    // At most `n` characters, from `at` on.
    __text __piece(size_t at, size_t n, const char* caller) const;
    size_t copy(char* to, size_t n, size_t at = 0) const {
        __text piece = __piece(at, n, "basic_string::copy");
        memcpy(to, piece.__first, piece.__size);
        return piece.__size;
    }
    int compare(__text other) const {
        size_t common = __size < other.__size ? __size : other.__size;
        int order = common ? memcmp(__first, other.__first, common) : 0;
        return order ? order : int(__size - other.__size);
    }
    int compare(size_t at, size_t n, __text other) const {
        return __piece(at, n, "basic_string::compare").compare(other);
    }
    int compare(size_t at, size_t n, __text other, size_t from, size_t count) const {
        return compare(at, n, other.__piece(from, count, "basic_string::compare"));
    }

    bool __has_at(size_t at, __text wanted) const {
        return wanted.empty() || memcmp(__first + at, wanted.__first, wanted.__size) == 0;
    }
    bool __has(char c) const { return __size && memchr(__first, c, __size); }
    size_t __find(__text wanted, size_t at) const {
        for (; at <= __size && wanted.__size <= __size - at; at++)
            if (__has_at(at, wanted)) return at;
        return npos;
    }
    size_t __find_last(__text wanted, size_t at) const {
        if (wanted.__size > __size) return npos;
        if (at > __size - wanted.__size) at = __size - wanted.__size;
        while (at != npos && !__has_at(at, wanted)) at--;
        return at;
    }
    size_t __scan(__text set, size_t at, int step, bool is_member) const {
        if (step < 0 && at >= __size) at = __size - 1;
        for (; at < __size; at += step)
            if (set.__has(__first[at]) == is_member) return at;
        return npos;
    }
    SEARCH(find, 0, __find(wanted, at))
    SEARCH(rfind, npos, __find_last(wanted, at))
    SEARCH(find_first_of, 0, __scan(wanted, at, 1, true))
    SEARCH(find_first_not_of, 0, __scan(wanted, at, 1, false))
    SEARCH(find_last_of, npos, __scan(wanted, at, -1, true))
    SEARCH(find_last_not_of, npos, __scan(wanted, at, -1, false))
};

inline bool operator==(__text a, __text b) { return a.__size == b.__size && a.__has_at(0, b); }
inline bool operator!=(__text a, __text b) { return !(a == b); }
inline bool operator<(__text a, __text b) { return a.compare(b) < 0; }
inline bool operator>(__text a, __text b) { return a.compare(b) > 0; }
inline bool operator<=(__text a, __text b) { return a.compare(b) <= 0; }
inline bool operator>=(__text a, __text b) { return a.compare(b) >= 0; }
}
