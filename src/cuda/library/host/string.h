#define CHARACTERS(c, name) \
    c char* data() c { return __first; } \
    c char* begin() c { return __first; } \
    c char* end() c { return __first + __size; } \
    c char& front() c { __need_one(name); return __first[0]; } \
    c char& back() c { __need_one(name); return __first[__size - 1]; } \
    c char& at(size_t i) c { \
        if (i >= __size) __throw_past("basic_string::at", "__n", i, ">=", __size); \
        return __first[i]; \
    }
// A template, so that a literal 0 is a position and not a null pointer.
#define AT_POINTER template <class P, enable_if_t<is_pointer_v<P>, int> = 0>

namespace std {
struct string_view : __text {
    using iterator = const char*;
    constexpr string_view() : __text(nullptr, 0) {}
    constexpr string_view(const char* s) : __text(s) {}
    constexpr string_view(const char* s, size_t n) : __text(s, n) {}
    constexpr string_view(const __text& text) : __text(text) {}
    void __need_one(const char* name) const { if (!__size) __report_bounds(name, -1, 0); }
    CHARACTERS(const, "string_view")
    OTHER_ENDS
    const char& operator[](size_t i) const {
        if (i >= __size) __report_bounds("string_view", i, __size);
        return __first[i];
    }
    string_view substr(size_t at = 0, size_t n = npos) const {
        return __piece(at, n, "basic_string_view::substr");
    }
    void remove_suffix(size_t n) {
        if (n > __size) __report_bounds("string_view", n, __size);
        __size -= n;
    }
    void remove_prefix(size_t n) { remove_suffix(n); __first += n; }
};

// What every string without room of its own points to.
inline char __no_characters[1];

struct string : __text {
    size_t __room = 0;
    using iterator = char*;
    using reference = char&;

    string() : __text(__no_characters, 0) {}
    string(const char* s) : string() {
        if (!s) throw logic_error("basic_string: construction from null is not valid");
        append(s, strlen(s));
    }
    string(const char* s, size_t n) : string() { append(s, n); }
    string(size_t n, char c) : string() { append(n, c); }
    string(const string& other) : string() { append(other.__first, other.__size); }
    string(string&& other) : string() { swap(other); }
    string(const string& other, size_t at, size_t n = npos) : string() { append(other, at, n); }
    string(initializer_list<char> list) : string(list.begin(), list.size()) {}
    explicit string(const string_view& view) : string(view.data(), view.size()) {}
    RANGE_OF(It) string(It first, It last) : string() { append(first, last); }
    ~string() { if (__room) ::operator delete(__first); }

    string& operator=(const string& other) { return assign(other); }
    string& operator=(string&& other) { string(std::move(other)).swap(*this); return *this; }
    string& operator=(const string_view& view) { return assign(view); }
    string& operator=(const char* s) { return assign(s, strlen(s)); }
    string& operator=(char c) { return assign(1, c); }
    string& assign(__text text) { return replace(0, __size, text); }
    string& assign(const char* s, size_t n) { return assign(__text(s, n)); }
    string& assign(const string& other, size_t at, size_t n) { return assign(other.substr(at, n)); }
    string& assign(size_t n, char c) { clear(); return append(n, c); }
    RANGE_OF(It) string& assign(It first, It last) { return *this = string(first, last); }
    void swap(string& other) {
        std::swap(__first, other.__first);
        std::swap(__size, other.__size);
        std::swap(__room, other.__room);
    }

    void __need_one(const char* name) const { if (!__size) __report_bounds(name, -1, 0); }
    CHARACTERS(, "string") CHARACTERS(const, "string")
    OTHER_ENDS
    const char* c_str() const { return __first; }
    char& operator[](size_t i) {
        if (i > __size) __report_bounds("string", i, __size);
        return __first[i];
    }
    const char& operator[](size_t i) const {
        if (i > __size) __report_bounds("string", i, __size);
        return __first[i];
    }
    string substr(size_t at = 0, size_t n = npos) const {
        return string(string_view(__piece(at, n, "basic_string::substr")));
    }

    size_t capacity() const { return __room < 15 ? 15 : __room; }
    size_t max_size() const { return npos >> 2; }
    void shrink_to_fit() {}
    void reserve(size_t n) {
        if (n <= __room) return;
        if (n > max_size()) throw length_error("basic_string::_M_create");
        size_t least = __room ? 2 * __room : 15;
        size_t room = n < least ? least : n;
        char* fresh = (char*)::operator new(room + 1);
        memcpy(fresh, __first, __size + 1);
        if (__room) ::operator delete(__first);
        __first = fresh;
        __room = room;
    }
    void __end_at(size_t n) { __size = n; __first[n] = 0; }
    void clear() { __end_at(0); }
    void resize(size_t n, char c = 0) {
        reserve(n);
        if (n > __size) memset(__first + __size, c, n - __size);
        __end_at(n);
    }

    void push_back(char c) {
        if (__size == __room) reserve(__size + 1);
        __first[__size++] = c;
        __first[__size] = 0;
    }
    void pop_back() { __need_one("string"); __end_at(__size - 1); }
    string& append(const char* s, size_t n) {
        if (n == 0) return *this;
        if (__overlaps(s)) return append(string(s, n));
        reserve(__size + n);
        memcpy(__first + __size, s, n);
        __end_at(__size + n);
        return *this;
    }
    string& append(__text text) { return append(text.__first, text.__size); }
    string& append(const string& other, size_t at, size_t n) {
        return append(other.__piece(at, n, "basic_string::append"));
    }
    string& append(size_t n, char c) { resize(n > max_size() ? n : __size + n, c); return *this; }
    RANGE_OF(It) string& append(It first, It last) {
        for (; first != last; ++first) push_back(*first);
        return *this;
    }
    string& operator+=(__text text) { return append(text.__first, text.__size); }
    string& operator+=(char c) { push_back(c); return *this; }

    bool __overlaps(const char* s) const { return size_t(s) - size_t(__first) < __size; }
    string& __splice(size_t at, size_t n, __text text, const char* caller) {
        if (__overlaps(text.__first)) return __splice(at, n, string(string_view(text)), caller);
        size_t end = at + __piece(at, n, caller).__size;
        size_t rest = __size - end;
        reserve(at + text.__size + rest);
        if (rest) memmove(__first + at + text.__size, __first + end, rest);
        if (text.__size) memcpy(__first + at, text.__first, text.__size);
        __end_at(at + text.__size + rest);
        return *this;
    }
    string& replace(size_t at, size_t n, __text text) {
        return __splice(at, n, text, "basic_string::replace");
    }
    string& replace(size_t at, size_t n, size_t count, char c) {
        return replace(at, n, string(count, c));
    }
    AT_POINTER string& replace(P first, P last, __text text) {
        return replace(first - __first, last - first, text);
    }
    string& insert(size_t at, __text text) { return replace(at, 0, text); }
    string& insert(size_t at, size_t n, char c) { return insert(at, string(n, c)); }
    AT_POINTER char* insert(P at, char c) { return insert(at, 1, c); }
    AT_POINTER char* insert(P at, size_t n, char c) { return __insert(at, string(n, c)); }
    RANGE_OF(It) char* insert(const char* at, It first, It last) {
        return __insert(at, string(first, last));
    }
    char* __insert(const char* at, __text text) {
        size_t index = at - __first;
        return &insert(index, text)[index];
    }
    string& erase(size_t at = 0, size_t n = npos) {
        return __splice(at, n, "", "basic_string::erase");
    }
    AT_POINTER char* erase(P first, const char* last) {
        return &erase(first - __first, last - first)[first - __first];
    }
    AT_POINTER char* erase(P at) { return erase(at, at + 1); }
};

inline string operator+(string a, const string& b) { a += b; return a; }
inline string operator+(string a, const char* b) { a += b; return a; }
inline string operator+(string a, char b) { a += b; return a; }
inline string operator+(const char* a, const string& b) { return string(a) + b; }
inline string operator+(char a, const string& b) { return string(1, a) + b; }

inline namespace literals {
inline namespace string_literals {
inline string operator""s(const char* s, size_t n) { return string(s, n); }
}
inline namespace string_view_literals {
constexpr string_view operator""sv(const char* s, size_t n) { return string_view(s, n); }
}
}

#define TO_STRING(T, format, longest) \
    inline string to_string(T value) { \
        char digits[longest]; \
        return string(digits, snprintf(digits, longest, format, value)); \
    }
TO_STRING(int, "%d", 24) TO_STRING(unsigned, "%u", 24)
TO_STRING(long, "%ld", 24) TO_STRING(unsigned long, "%lu", 24)
TO_STRING(long long, "%lld", 24) TO_STRING(unsigned long long, "%llu", 24)
TO_STRING(float, "%f", 64) TO_STRING(double, "%f", 328)
inline string to_string(long double value) { return to_string(double(value)); }

template <class T, class Read>
T __number_in(const string& s, size_t* used, const char* caller, Read read) {
    int before = errno;
    errno = 0;
    char* end;
    auto value = read(s.c_str(), &end);
    if (end == s.c_str()) throw invalid_argument(caller);
    if (errno == ERANGE || (is_integral_v<T> && T(value) != value)) throw out_of_range(caller);
    errno = before;
    if (used) *used = end - s.c_str();
    return T(value);
}
#define TO_INTEGER(T, name, read) \
    inline T name(const string& s, size_t* used = nullptr, int base = 10) { \
        auto in_base = [base](const char* from, char** end) { return read(from, end, base); }; \
        return __number_in<T>(s, used, #name, in_base); \
    }
#define TO_FLOAT(T, name, read) \
    inline T name(const string& s, size_t* used = nullptr) { \
        return __number_in<T>(s, used, #name, [](const char* from, char** end) { \
            return read(from, end); \
        }); \
    }
TO_INTEGER(int, stoi, strtol) TO_INTEGER(long, stol, strtol) TO_INTEGER(long long, stoll, strtoll)
TO_INTEGER(unsigned long, stoul, strtoul) TO_INTEGER(unsigned long long, stoull, strtoull)
TO_FLOAT(float, stof, strtof) TO_FLOAT(double, stod, strtod) TO_FLOAT(long double, stold, strtod)
}
