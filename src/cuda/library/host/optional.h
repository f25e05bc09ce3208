#define OPTIONAL_ACCESS(c) \
    c T& operator*() c { \
        if (!__is_full) __report_bounds("optional", -1, 0); \
        return *(c T*)__bytes; \
    } \
    c T* operator->() c { return &**this; } \
    c T& value() c { \
        if (!__is_full) throw bad_optional_access(); \
        return **this; \
    }

namespace std {
struct nullopt_t {
    constexpr explicit nullopt_t(int) {}
};
inline constexpr nullopt_t nullopt(0);
struct bad_optional_access : exception {
    const char* what() const noexcept override { return "bad optional access"; }
};

template <class T> struct optional {
    using value_type = T;
    alignas(T) unsigned char __bytes[sizeof(T)];
    bool __is_full = false;

    optional() {}
    optional(nullopt_t) {}
    template <class U = T,
              enable_if_t<!is_same_v<decay_t<U>, optional> && __is_convertible(U, T), int> = 0>
    optional(U&& given) { emplace(FORWARD(given)); }
    optional(const optional& other) { if (other) emplace(*other); }
    optional(optional&& other) { if (other) emplace(std::move(*other)); }
    optional& operator=(optional other) {
        if (other) emplace(std::move(*other));
        else reset();
        return *this;
    }
    ~optional() { reset(); }

    template <class... A> T& emplace(A&&... arguments) {
        reset();
        new ((void*)__bytes) T(FORWARD(arguments)...);
        __is_full = true;
        return **this;
    }
    void reset() {
        if (__is_full) std::destroy_at(&**this);
        __is_full = false;
    }
    OPTIONAL_ACCESS() OPTIONAL_ACCESS(const)
    bool has_value() const { return __is_full; }
    explicit operator bool() const { return __is_full; }
    template <class U> T value_or(U&& other) const { return *this ? **this : T(FORWARD(other)); }
    friend bool operator==(const optional& a, const optional& b) {
        return a && b ? *a == *b : !a == !b;
    }
    friend bool operator!=(const optional& a, const optional& b) { return !(a == b); }
};
template <class T> optional<T> make_optional(T value) { return std::move(value); }
}
