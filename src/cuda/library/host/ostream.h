#define WRITES_INTEGER(T) \
    ostream& operator<<(T n) { return __integer(n, (unsigned T)n, true); } \
    ostream& operator<<(unsigned T n) { return __integer(0, n, false); }

namespace std {
struct ostream : ios_base {
    explicit ostream(streambuf* buffer) : ios_base(buffer) {}

    ostream& write(const char* s, streamsize n) {
        if (__state->faults || n == 0) return *this;
        if (!__state->buffer || __state->buffer->sputn(s, n) != n) setstate(badbit);
        return *this;
    }
    ostream& put(char c) { return write(&c, 1); }
    ostream& flush() {
        if (rdbuf() && rdbuf()->__file) fflush(rdbuf()->__file);
        return *this;
    }
    streampos tellp() { return fail() ? -1 : rdbuf()->__seek(0, cur, rdbuf()->__write_at); }
    ostream& seekp(streamoff by, int from = beg) {
        if (!fail() && rdbuf()->__seek(by, from, rdbuf()->__write_at) < 0) setstate(failbit);
        return *this;
    }

    WRITES_INTEGER(short) WRITES_INTEGER(int) WRITES_INTEGER(long) WRITES_INTEGER(long long)
    ostream& operator<<(float x) { return *this << double(x); }
    ostream& operator<<(long double x) { return *this << double(x); }
    ostream& operator<<(double x) {
        char format[8];
        __float_format(format);
        int digits = (flags() & floatfield) == floatfield ? -1 : precision();
        char brief[64];
        size_t n = snprintf(brief, sizeof brief, format, digits, x);
        if (n < sizeof brief) return __number(brief, n);
        string longer(n, ' ');
        snprintf(longer.data(), n + 1, format, digits, x);
        return __number(longer.data(), n);
    }
    ostream& operator<<(bool holds) {
        if (!(flags() & boolalpha)) return *this << int(holds);
        return holds ? __padded("true", 4) : __padded("false", 5);
    }
    ostream& operator<<(const void* pointer) {
        char digits[24];
        return __number(digits, snprintf(digits, sizeof digits, "%#lx", (unsigned long)pointer));
    }
    ostream& operator<<(nullptr_t) { return __padded("nullptr", 7); }
    ostream& operator<<(streambuf* source) {
        if (source->sgetc() == EOF) setstate(failbit);
        char piece[1024];
        while (streamsize n = source->sgetn(piece, sizeof piece)) write(piece, n);
        return *this;
    }
    ostream& operator<<(ostream& (*manipulate)(ostream&)) { return manipulate(*this); }
    ostream& operator<<(ios_base& (*manipulate)(ios_base&)) { manipulate(*this); return *this; }
    ostream& operator<<(__setting setting) { setting.apply(*this, setting.value); return *this; }

    // `internal` puts the filling after the first `prefix` characters.
    ostream& __padded(const char* s, streamsize n, int prefix = 0) {
        streamsize lacking = __state->format.width - n;
        __state->format.width = 0;
        if (lacking <= 0) return write(s, n);
        int side = flags() & adjustfield;
        streamsize before = side == left ? n : side == internal ? prefix : 0;
        write(s, before);
        write(string(lacking, fill()).data(), lacking);
        return write(s + before, n - before);
    }
    ostream& __number(const char* s, streamsize n) {
        bool has_base = s[0] == '0' && (s[1] == 'x' || s[1] == 'X');
        return __padded(s, n, has_base ? 2 : s[0] == '-' || s[0] == '+');
    }
    ostream& __integer(long value, unsigned long bits, bool is_signed) {
        int all = __state->format.flags;
        bool shows_base = all & showbase;
        const char* format = "%lu";
        if ((all & basefield) == oct) {
            format = shows_base ? "%#lo" : "%lo";
        } else if ((all & basefield) == hex && all & uppercase) {
            format = shows_base ? "%#lX" : "%lX";
        } else if ((all & basefield) == hex) {
            format = shows_base ? "%#lx" : "%lx";
        } else if (is_signed) {
            format = all & showpos ? "%+ld" : "%ld";
            bits = value;
        }
        char digits[32];
        return __number(digits, snprintf(digits, sizeof digits, format, bits));
    }
    void __float_format(char* format) const {
        int all = flags();
        int form = all & floatfield;
        *format++ = '%';
        if (all & showpos) *format++ = '+';
        if (all & showpoint) *format++ = '#';
        *format++ = '.';
        *format++ = '*';
        const char* letters = all & uppercase ? "fEAG" : "feag";
        *format++ = letters[form == fixed ? 0 : form == scientific ? 1 : form ? 2 : 3];
        *format = 0;
    }
};

inline ostream& operator<<(ostream& out, char c) { return out.__padded(&c, 1); }
inline ostream& operator<<(ostream& out, signed char c) { return out << char(c); }
inline ostream& operator<<(ostream& out, unsigned char c) { return out << char(c); }
inline ostream& operator<<(ostream& out, const char* s) {
    if (s) return out.__padded(s, strlen(s));
    out.setstate(ios::badbit);
    return out;
}
inline ostream& operator<<(ostream& out, const unsigned char* s) { return out << (const char*)s; }
inline ostream& operator<<(ostream& out, string_view s) { return out.__padded(s.data(), s.size()); }
inline ostream& operator<<(ostream& out, const string& s) { return out << string_view(s); }
template <class Stream, class T>
__temporary<Stream, ostream> operator<<(Stream&& out, const T& value) {
    out << value;
    return std::move(out);
}

inline ostream& flush(ostream& out) { return out.flush(); }
inline ostream& endl(ostream& out) { return out.put('\n').flush(); }
inline ostream& ends(ostream& out) { return out.put(0); }

inline string put_time(const tm* time, const char* format) {
    // No field is longer than 16 times its name.
    string text(16 * strlen(format), ' ');
    text.resize(strftime(text.data(), text.size() + 1, format, time));
    return text;
}

template <class T> struct ostream_iterator : __output<ostream_iterator<T>> {
    ostream* __out;
    const char* __after;
    ostream_iterator(ostream& out, const char* after = "") : __out(&out), __after(after) {}
    ostream_iterator& operator=(const T& value) { *__out << value << __after; return *this; }
};

inline streambuf __standard_output = {stdout};
inline streambuf __standard_error = {stderr};
inline ostream cout(&__standard_output);
inline ostream cerr(&__standard_error);
inline ostream clog(&__standard_error);
}
