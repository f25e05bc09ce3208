// What all streams share: where their characters are, and their format and state.
namespace std {
using streamsize = long;
using streamoff = long;
using streampos = long;

// A file if it has one, and otherwise a string if it has one.
struct streambuf {
    FILE* __file;
    string* __string;
    size_t __read_at;
    size_t __write_at;

    int sbumpc() {
        if (__file) return fgetc(__file);
        if (!__string || __read_at >= __string->__size) return EOF;
        return (unsigned char)__string->__first[__read_at++];
    }
    void __unread(int c) {
        if (c == EOF) return;
        if (__file) ungetc(c, __file);
        else if (__read_at) __read_at--;
    }
    int sgetc() {
        int c = sbumpc();
        __unread(c);
        return c;
    }
    streamsize sgetn(char* to, streamsize n) {
        if (__file) return fread(to, 1, n, __file);
        size_t count = __string ? __string->copy(to, n, __read_at) : 0;
        __read_at += count;
        return count;
    }
    streamsize sputn(const char* from, streamsize n) {
        if (__file) return fwrite(from, 1, n, __file);
        if (!__string) return 0;
        if (__write_at == __string->__size) __string->append(from, n);
        else __string->replace(__write_at, n, __text(from, n));
        __write_at += n;
        return n;
    }
    // `cursor` is the one of a string's two places that moves. A file has only one.
    streampos __seek(streamoff by, int from, size_t& cursor) {
        if (__file) return fseek(__file, by, from) ? -1 : ftell(__file);
        if (!__string) return -1;
        size_t at = by + (from == SEEK_SET ? 0 : from == SEEK_CUR ? cursor : __string->size());
        if (at > __string->size()) return -1;
        return cursor = at;
    }
};

struct __format {
    int flags = 0x1002;
    streamsize precision = 6;
    streamsize width = 0;
    char fill = ' ';
    int throws = 0;
};
struct __stream_state {
    streambuf* buffer = nullptr;
    __format format;
    int faults = 0;
};

struct ios_base {
    using fmtflags = int;
    using iostate = int;
    using openmode = int;
    using seekdir = int;
    static constexpr int boolalpha = 0x1, dec = 0x2, fixed = 0x4, hex = 0x8, internal = 0x10,
        left = 0x20, oct = 0x40, right = 0x80, scientific = 0x100, showbase = 0x200,
        showpoint = 0x400, showpos = 0x800, skipws = 0x1000, unitbuf = 0x2000, uppercase = 0x4000,
        adjustfield = left | right | internal, basefield = dec | oct | hex,
        floatfield = scientific | fixed;
    static constexpr int goodbit = 0, badbit = 1, eofbit = 2, failbit = 4;
    static constexpr int app = 1, ate = 2, binary = 4, in = 8, out = 16, trunc = 32;
    static constexpr int beg = SEEK_SET, cur = SEEK_CUR, end = SEEK_END;
    ERROR_KIND(failure, runtime_error)

    __stream_state __own;
    // The two halves of an iostream point to the same one.
    __stream_state* __state;

    explicit ios_base(streambuf* buffer) : __state(&__own) { __own.buffer = buffer; }
    ios_base(const ios_base&) = delete;
    static bool sync_with_stdio(bool = true) { return true; }

    int flags() const { return __state->format.flags; }
    int flags(int all) { return std::exchange(__state->format.flags, all); }
    int setf(int more) { return flags(flags() | more); }
    int setf(int more, int field) { return flags((flags() & ~field) | (more & field)); }
    void unsetf(int fewer) { setf(0, fewer); }
    streamsize precision() const { return __state->format.precision; }
    streamsize precision(streamsize n) { return std::exchange(__state->format.precision, n); }
    streamsize width() const { return __state->format.width; }
    streamsize width(streamsize n) { return std::exchange(__state->format.width, n); }
    char fill() const { return __state->format.fill; }
    char fill(char c) { return std::exchange(__state->format.fill, c); }
    ios_base& copyfmt(const ios_base& other) {
        __state->format = other.__state->format;
        return *this;
    }

    streambuf* rdbuf() const { return __state->buffer; }
    streambuf* rdbuf(streambuf* buffer) {
        __state->faults = buffer ? goodbit : badbit;
        return std::exchange(__state->buffer, buffer);
    }
    // Nothing is held back, so no stream needs another to be flushed.
    void tie(const void*) {}

    int rdstate() const { return __state->faults; }
    void clear(int faults = goodbit) {
        __state->faults = __state->buffer ? faults : faults | badbit;
        if (faults & __state->format.throws) throw failure("basic_ios::clear: iostream error");
    }
    void setstate(int more) { clear(rdstate() | more); }
    int exceptions() const { return __state->format.throws; }
    void exceptions(int faults) { __state->format.throws = faults; setstate(goodbit); }
    bool good() const { return __state->faults == goodbit; }
    bool eof() const { return __state->faults & eofbit; }
    bool bad() const { return __state->faults & badbit; }
    bool fail() const { return __state->faults & (failbit | badbit); }
    bool operator!() const { return fail(); }
    explicit operator bool() const { return !fail(); }
};
using ios = ios_base;

#define SETS(name, bits, field) \
    inline ios_base& name(ios_base& stream) { stream.setf(bits, ios::field); return stream; }
#define SWITCHES(name) SETS(name, ios::name, name) SETS(no##name, 0, name)
SWITCHES(boolalpha) SWITCHES(showbase) SWITCHES(showpoint) SWITCHES(showpos) SWITCHES(skipws)
SWITCHES(unitbuf) SWITCHES(uppercase)
SETS(dec, ios::dec, basefield) SETS(hex, ios::hex, basefield) SETS(oct, ios::oct, basefield)
SETS(left, ios::left, adjustfield) SETS(right, ios::right, adjustfield)
SETS(internal, ios::internal, adjustfield)
SETS(fixed, ios::fixed, floatfield) SETS(scientific, ios::scientific, floatfield)
SETS(hexfloat, ios::floatfield, floatfield) SETS(defaultfloat, 0, floatfield)

// What <iomanip>'s functions give.
struct __setting {
    void (*apply)(ios_base&, int);
    int value;
};
#define SETTING(name, T, ...) \
    inline __setting name(T value) { \
        return {[](ios_base& stream, int n) { __VA_ARGS__; }, value}; \
    }
SETTING(setw, int, stream.width(n))
SETTING(setprecision, int, stream.precision(n))
SETTING(setfill, char, stream.fill(n))
SETTING(setiosflags, int, stream.setf(n))
SETTING(resetiosflags, int, stream.unsetf(n))
SETTING(setbase, int, stream.setf(n == 8 ? ios::oct : n == 16 ? ios::hex : n == 10 ? ios::dec : 0,
                                  ios::basefield))

// Lets a temporary stream stand before `<<` or `>>`.
template <class Stream, class Base>
constexpr bool __is_temporary = __is_base_of(Base, Stream);
template <class Stream, class Base>
using __temporary = enable_if_t<__is_temporary<Stream, Base>, Stream&&>;
}
