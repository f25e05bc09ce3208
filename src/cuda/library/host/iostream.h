// A stream that is read and written. Both of its bases hold an ios_base, and share one state.
#define OF_EITHER(name) \
    template <class... A> decltype(auto) name(A&&... arguments) const { \
        return static_cast<istream&>(const_cast<iostream&>(*this)).name(arguments...); \
    }

namespace std {
struct iostream : istream, ostream {
    explicit iostream(streambuf* buffer) : istream(buffer), ostream(buffer) {
        static_cast<ostream&>(*this).__state = static_cast<istream&>(*this).__state;
    }
    OF_EITHER(flags) OF_EITHER(setf) OF_EITHER(unsetf) OF_EITHER(precision) OF_EITHER(width)
    OF_EITHER(fill) OF_EITHER(copyfmt) OF_EITHER(rdbuf) OF_EITHER(rdstate) OF_EITHER(clear)
    OF_EITHER(setstate) OF_EITHER(exceptions) OF_EITHER(good) OF_EITHER(eof) OF_EITHER(bad)
    OF_EITHER(fail)
    bool operator!() const { return fail(); }
    explicit operator bool() const { return !fail(); }
};

// A stream with a buffer of its own, which moves with it.
template <class Stream> struct __owning : Stream {
    streambuf __buffer = {};
    __owning() : Stream(&__buffer) {}
    __stream_state& __shared() {
        using Half = conditional_t<is_same_v<Stream, ostream>, ostream, istream>;
        return *static_cast<Half&>(*this).__state;
    }
    void __take_over(__owning& other) {
        __shared().format = other.__shared().format;
        __shared().faults = other.__shared().faults;
        __buffer.__file = std::exchange(other.__buffer.__file, nullptr);
        __buffer.__read_at = std::exchange(other.__buffer.__read_at, 0);
        __buffer.__write_at = std::exchange(other.__buffer.__write_at, 0);
    }
};
}
