// unique_ptr, shared_ptr and weak_ptr.
#define POINTS_TO(Self) \
    element_type* get() const { return __target; } \
    element_type* operator->() const { return __target; } \
    add_lvalue_reference_t<element_type> operator*() const { return *__target; } \
    add_lvalue_reference_t<element_type> operator[](size_t i) const { return __target[i]; } \
    explicit operator bool() const { return __target; } \
    COMPARED_BY(Self, a.__target, b.__target)
#define IF_CONVERTS(U) \
    enable_if_t<__is_convertible(remove_extent_t<U>*, remove_extent_t<T>*), int> = 0

namespace std {
template <class T> struct default_delete {
    default_delete() = default;
    template <class U> default_delete(const default_delete<U>&) {}
    void operator()(remove_extent_t<T>* target) const {
        if constexpr (is_array_v<T>) delete[] target;
        else delete target;
    }
};

template <class T, class Deleter = default_delete<T>> struct unique_ptr {
    using element_type = remove_extent_t<T>;
    using pointer = element_type*;
    using deleter_type = Deleter;
    pointer __target = nullptr;
    Deleter __deleter;

    unique_ptr() : __deleter() {}
    unique_ptr(nullptr_t) : __deleter() {}
    explicit unique_ptr(pointer target) : __target(target), __deleter() {}
    unique_ptr(pointer target, Deleter deleter) : __target(target), __deleter(deleter) {}
    unique_ptr(unique_ptr&& other) : __target(other.release()), __deleter(other.__deleter) {}
    template <class U, class E, IF_CONVERTS(U)>
    unique_ptr(unique_ptr<U, E>&& other) : __target(other.release()), __deleter(other.__deleter) {}
    unique_ptr& operator=(unique_ptr&& other) {
        reset(other.release());
        if constexpr (is_copy_assignable_v<Deleter>) __deleter = other.__deleter;
        return *this;
    }
    unique_ptr& operator=(nullptr_t) { reset(); return *this; }
    ~unique_ptr() { reset(); }

    POINTS_TO(unique_ptr)
    bool operator==(nullptr_t) const { return !__target; }
    bool operator!=(nullptr_t) const { return __target; }
    Deleter& get_deleter() { return __deleter; }
    pointer release() { return std::exchange(__target, nullptr); }
    void reset(pointer target = nullptr) {
        if (pointer old = std::exchange(__target, target)) __deleter(old);
    }
    void swap(unique_ptr& other) { std::swap(*this, other); }
};
template <class T, class... A> unique_ptr<T> make_unique(A&&... arguments) {
    if constexpr (is_array_v<T>) return unique_ptr<T>(new remove_extent_t<T>[(arguments, ...)]());
    else return unique_ptr<T>(new T(FORWARD(arguments)...));
}

struct __owners {
    long strong = 1;
    // The strong ones together count as one more.
    long weak = 1;
    virtual ~__owners() {}
    virtual void dispose() = 0;
    void drop_weak() { if (--weak == 0) delete this; }
    void drop_strong() {
        if (--strong > 0) return;
        dispose();
        drop_weak();
    }
};
template <class T, class Deleter> struct __owners_of : __owners {
    T* target;
    Deleter deleter;
    __owners_of(T* target, Deleter deleter) : target(target), deleter(deleter) {}
    void dispose() override { deleter(target); }
};

template <class T> struct shared_ptr {
    using element_type = remove_extent_t<T>;
    element_type* __target = nullptr;
    __owners* __count = nullptr;

    shared_ptr() {}
    shared_ptr(nullptr_t) {}
    template <class U> explicit shared_ptr(U* target)
        : shared_ptr(target, default_delete<conditional_t<is_array_v<T>, T, U>>()) {}
    template <class U, class Deleter> shared_ptr(U* target, Deleter deleter)
        : __target(target), __count(new __owners_of<U, Deleter>(target, deleter)) {}
    template <class U> shared_ptr(const shared_ptr<U>& owner, element_type* target) {
        __join(owner.__count, target);
    }
    shared_ptr(const shared_ptr& other) { __join(other.__count, other.__target); }
    shared_ptr(shared_ptr&& other) { swap(other); }
    template <class U, IF_CONVERTS(U)> shared_ptr(shared_ptr<U> other) {
        __join(other.__count, other.__target);
    }
    template <class U, class E, IF_CONVERTS(U)> shared_ptr(unique_ptr<U, E>&& other) {
        if (other) reset(other.release(), other.get_deleter());
    }
    shared_ptr& operator=(shared_ptr other) { swap(other); return *this; }
    ~shared_ptr() { if (__count) __count->drop_strong(); }

    POINTS_TO(shared_ptr)
    long use_count() const { return __count ? __count->strong : 0; }
    template <class... A> void reset(A... arguments) { shared_ptr(arguments...).swap(*this); }
    void swap(shared_ptr& other) {
        std::swap(__target, other.__target);
        std::swap(__count, other.__count);
    }
    void __join(__owners* count, element_type* target) {
        __target = target;
        __count = count;
        if (count) count->strong++;
    }
};
template <class T, class... A> shared_ptr<T> make_shared(A&&... arguments) {
    return shared_ptr<T>(new T(FORWARD(arguments)...));
}
#define POINTER_CAST(name, cast) \
    template <class T, class U> shared_ptr<T> name(const shared_ptr<U>& from) { \
        T* target = cast<T*>(from.get()); \
        return target ? shared_ptr<T>(from, target) : shared_ptr<T>(); \
    }
POINTER_CAST(static_pointer_cast, static_cast)
POINTER_CAST(dynamic_pointer_cast, dynamic_cast)

template <class T> struct weak_ptr {
    remove_extent_t<T>* __target = nullptr;
    __owners* __count = nullptr;
    weak_ptr() {}
    weak_ptr(remove_extent_t<T>* target, __owners* count) : __target(target), __count(count) {
        if (count) count->weak++;
    }
    template <class U>
    weak_ptr(const shared_ptr<U>& owner) : weak_ptr(owner.get(), owner.__count) {}
    weak_ptr(const weak_ptr& other) : weak_ptr(other.__target, other.__count) {}
    weak_ptr& operator=(weak_ptr other) {
        std::swap(__target, other.__target);
        std::swap(__count, other.__count);
        return *this;
    }
    ~weak_ptr() { if (__count) __count->drop_weak(); }
    long use_count() const { return __count ? __count->strong : 0; }
    bool expired() const { return use_count() == 0; }
    void reset() { *this = weak_ptr(); }
    shared_ptr<T> lock() const {
        shared_ptr<T> owner;
        if (!expired()) owner.__join(__count, __target);
        return owner;
    }
};
}
