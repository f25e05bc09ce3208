// The exceptions that carry a message.
#define ERROR_KIND(name, base) \
    struct name : base { \
        explicit name(__text message) : base(message) {} \
    };

namespace std {
struct __error : exception {
    char* __message;
    static char* __copied(__text message) {
        char* copy = (char*)::operator new(message.size() + 1);
        memcpy(copy, message.__first, message.size());
        copy[message.size()] = 0;
        return copy;
    }
    explicit __error(__text message) : __message(__copied(message)) {}
    __error(const __error& other) : exception(), __message(__copied(other.__message)) {}
    __error& operator=(const __error& other) {
        char* copy = __copied(other.__message);
        ::operator delete(__message);
        __message = copy;
        return *this;
    }
    ~__error() override { ::operator delete(__message); }
    const char* what() const noexcept override { return __message; }
};
ERROR_KIND(logic_error, __error)
ERROR_KIND(invalid_argument, logic_error)
ERROR_KIND(domain_error, logic_error)
ERROR_KIND(length_error, logic_error)
ERROR_KIND(out_of_range, logic_error)
ERROR_KIND(runtime_error, __error)
ERROR_KIND(range_error, runtime_error)
ERROR_KIND(overflow_error, runtime_error)
ERROR_KIND(underflow_error, runtime_error)

inline void terminate() { abort(); }

// Programs print `what()`, so the messages are those that they would print on Linux.
inline void __throw_past(const char* caller, const char* index, size_t at, const char* relation,
                         size_t size) {
    char message[160];
    snprintf(message, sizeof message, "%s: %s (which is %zu) %s this->size() (which is %zu)",
             caller, index, at, relation, size);
    throw out_of_range(message);
}

inline size_t __array_index(size_t at, size_t size) {
    if (at < size) return at;
    char message[160];
    snprintf(message, sizeof message, "array::at: __n (which is %zu) >= _Nm (which is %zu)", at,
             size);
    throw out_of_range(message);
}

inline __text __text::__piece(size_t at, size_t n, const char* caller) const {
    if (at > __size) __throw_past(caller, "__pos", at, ">", __size);
    return __text(__first + at, n < __size - at ? n : __size - at);
}
}
