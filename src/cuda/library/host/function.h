namespace std {
template <class F, class... A> decltype(auto) invoke(F&& f, A&&... arguments) {
    return FORWARD(f)(FORWARD(arguments)...);
}

template <class T> struct reference_wrapper {
    T* __target;
    reference_wrapper(T& target) : __target(&target) {}
    operator T&() const { return *__target; }
    T& get() const { return *__target; }
    template <class... A> decltype(auto) operator()(A&&... arguments) const {
        return (*__target)(FORWARD(arguments)...);
    }
};
template <class T> reference_wrapper<T> ref(T& target) { return target; }
template <class T> reference_wrapper<const T> cref(const T& target) { return target; }

// Without placeholders.
template <class F, class... A> auto bind(F f, A... arguments) {
    return [=](auto&&...) mutable { return f(arguments...); };
}

struct bad_function_call : exception {
    const char* what() const noexcept override { return "bad_function_call"; }
};

template <class Signature> struct function;
template <class R, class... A> struct function<R(A...)> {
    struct __callable {
        virtual ~__callable() {}
        virtual R call(A&&... arguments) = 0;
        virtual __callable* copy() const = 0;
    };
    template <class F> struct __holder : __callable {
        F f;
        explicit __holder(F given) : f(std::move(given)) {}
        R call(A&&... arguments) override { return (R)f(static_cast<A&&>(arguments)...); }
        __callable* copy() const override { return new __holder(f); }
    };
    template <class F, class Given = decltype(declval<F&>()(declval<A>()...))>
    using __if_fits =
        enable_if_t<!is_same_v<F, function> && (is_void_v<R> || __is_convertible(Given, R)), int>;
    using result_type = R;
    __callable* __held = nullptr;

    function() {}
    function(nullptr_t) {}
    template <class F, __if_fits<F> = 0> function(F f) {
        if constexpr (is_pointer_v<F>)
            if (!f) return;
        __held = new __holder<F>(std::move(f));
    }
    function(const function& other) : __held(other.__held ? other.__held->copy() : nullptr) {}
    function(function&& other) { swap(other); }
    function& operator=(function other) { swap(other); return *this; }
    ~function() { delete __held; }
    void swap(function& other) { std::swap(__held, other.__held); }

    R operator()(A... arguments) const {
        if (!__held) throw bad_function_call();
        return __held->call(static_cast<A&&>(arguments)...);
    }
    explicit operator bool() const { return __held; }
    bool operator==(nullptr_t) const { return !__held; }
    bool operator!=(nullptr_t) const { return __held; }
};
}
