#define READS_INTEGER(T) \
    istream& operator>>(T& n) { return __integer(n); } \
    istream& operator>>(unsigned T& n) { return __integer(n); }

namespace std {
struct istream : ios_base {
    streamsize __count = 0;
    explicit istream(streambuf* buffer) : ios_base(buffer) {}

    streamsize gcount() const { return __count; }
    int get() {
        int c = __begin(false) ? __take() : EOF;
        if (c == EOF) setstate(failbit);
        else __count = 1;
        return c;
    }
    istream& get(char& c) {
        int taken = get();
        if (taken != EOF) c = taken;
        return *this;
    }
    int peek() { return __begin(false) ? __look() : EOF; }
    istream& putback(char c) {
        clear(rdstate() & ~eofbit);
        if (__begin(false)) rdbuf()->__unread((unsigned char)c);
        return *this;
    }
    istream& unget() { return seekg(-1, cur); }
    istream& ignore(streamsize n = 1, int end = EOF) {
        if (!__begin(false)) return *this;
        while (__count < n) {
            int c = __take();
            if (c == EOF) break;
            __count++;
            if (c == end) break;
        }
        return *this;
    }
    istream& read(char* to, streamsize n) {
        if (!__begin(false)) return *this;
        __count = rdbuf()->sgetn(to, n);
        if (__count < n) setstate(eofbit | failbit);
        return *this;
    }
    istream& get(char* to, streamsize n, char end = '\n') {
        __line(to, n, end);
        if (__count == 0) setstate(failbit);
        return *this;
    }
    istream& getline(char* to, streamsize n, char end = '\n') {
        __line(to, n, end);
        if (good() && __look() == (unsigned char)end) {
            __take();
            __count++;
        } else if (__count == 0 || good()) {
            setstate(failbit);
        }
        return *this;
    }
    streampos tellg() {
        if (!good()) setstate(failbit);
        return fail() ? -1 : rdbuf()->__seek(0, cur, rdbuf()->__read_at);
    }
    istream& seekg(streamoff by, int from = beg) {
        clear(rdstate() & ~eofbit);
        if (!fail() && rdbuf()->__seek(by, from, rdbuf()->__read_at) < 0) setstate(failbit);
        return *this;
    }

    READS_INTEGER(short) READS_INTEGER(int) READS_INTEGER(long) READS_INTEGER(long long)
    istream& operator>>(float& x) { return __float(x); }
    istream& operator>>(double& x) { return __float(x); }
    istream& operator>>(long double& x) { return __float(x); }
    istream& operator>>(bool& holds) {
        if (!__begin(true)) return *this;
        long n = 0;
        if (!(flags() & boolalpha)) {
            __integer(n);
        } else {
            n = __look() == 't';
            for (const char* c = n ? "true" : "false"; *c && !fail(); c++) {
                if (__look() == *c) __take();
                else setstate(failbit);
            }
            if (fail()) n = 0;
        }
        holds = n;
        if (n != 0 && n != 1) setstate(failbit);
        return *this;
    }
    istream& operator>>(istream& (*manipulate)(istream&)) { return manipulate(*this); }
    istream& operator>>(ios_base& (*manipulate)(ios_base&)) { manipulate(*this); return *this; }
    istream& operator>>(__setting setting) { setting.apply(*this, setting.value); return *this; }

    int __take() {
        int c = __state->buffer->sbumpc();
        if (c == EOF) setstate(eofbit);
        return c;
    }
    int __look() {
        int c = __take();
        __state->buffer->__unread(c);
        return c;
    }
    void __skip_spaces() {
        int c = __take();
        while (isspace(c)) c = __take();
        __state->buffer->__unread(c);
    }
    // Whether there is anything to read.
    bool __begin(bool is_formatted) {
        if (!is_formatted) __count = 0;
        else if (good() && flags() & skipws) __skip_spaces();
        if (!good()) setstate(failbit);
        return good();
    }
    void __line(char* to, streamsize n, char end) {
        if (__begin(false))
            while (__look() != EOF && __look() != (unsigned char)end && __count + 1 < n)
                to[__count++] = __take();
        if (n > 0) to[__count] = 0;
    }
    // Moves characters to `kept`, at most `most`, while they are among `wanted`.
    bool __keep(string& kept, const char* wanted, size_t most = string::npos) {
        size_t before = kept.__size;
        while (kept.__size - before < most) {
            int c = __take();
            if (c <= 0 || !strchr(wanted, c)) {
                __state->buffer->__unread(c);
                break;
            }
            kept.push_back(c);
        }
        return kept.__size > before;
    }
    template <class T> istream& __integer(T& n) {
        if (!__begin(true)) return *this;
        int field = flags() & basefield;
        int base = field == hex ? 16 : field == oct ? 8 : 10;
        string sign, digits;
        __keep(sign, "+-", 1);
        if (field != dec && __keep(digits, "0", 1)) {
            if (field != oct && __keep(digits, "xX", 1)) base = 16;
            else if (field == 0) base = 8;
        }
        if (base == 16) __keep(digits, "0123456789abcdefABCDEF");
        else __keep(digits, base == 8 ? "01234567" : "0123456789");

        int before = std::exchange(errno, 0);
        unsigned long size = strtoul(digits.c_str(), nullptr, base);
        bool is_huge = std::exchange(errno, before) == ERANGE;
        bool is_negative = !sign.empty() && sign[0] == '-';
        bool is_low = is_negative && numeric_limits<T>::is_signed;
        is_huge |= size > (unsigned long)numeric_limits<T>::max() + is_low;
        if (is_huge) n = is_low ? numeric_limits<T>::min() : numeric_limits<T>::max();
        else n = is_negative ? -size : size;
        if (is_huge || digits.empty()) setstate(failbit);
        return *this;
    }
    template <class T> istream& __float(T& x) {
        if (!__begin(true)) return *this;
        const char* digits = "0123456789";
        string kept;
        __keep(kept, "+-", 1);
        bool has_digits = __keep(kept, digits);
        if (__keep(kept, ".", 1)) has_digits |= __keep(kept, digits);
        if (has_digits && __keep(kept, "eE", 1)) {
            __keep(kept, "+-", 1);
            has_digits = __keep(kept, digits);
        }
        if (!has_digits) x = 0;
        else if (is_same_v<T, float>) x = strtof(kept.c_str(), nullptr);
        else x = strtod(kept.c_str(), nullptr);
        bool is_huge = isinf(x);
        if (is_huge) x = x > 0 ? numeric_limits<T>::max() : numeric_limits<T>::lowest();
        if (is_huge || !has_digits) setstate(failbit);
        return *this;
    }
};

inline istream& ws(istream& in) {
    if (in.good()) in.__skip_spaces();
    else in.setstate(ios::failbit);
    return in;
}
inline istream& operator>>(istream& in, char& c) { return in.__begin(true) ? in.get(c) : in; }
inline istream& operator>>(istream& in, signed char& c) { return in >> (char&)c; }
inline istream& operator>>(istream& in, unsigned char& c) { return in >> (char&)c; }
inline istream& operator>>(istream& in, string& word) {
    if (!in.__begin(true)) return in;
    size_t most = in.width() > 0 ? in.width() : string::npos;
    in.width(0);
    word.clear();
    while (word.__size < most) {
        int c = in.__take();
        if (c == EOF || isspace(c)) {
            in.rdbuf()->__unread(c);
            break;
        }
        word.push_back(c);
    }
    if (word.empty()) in.setstate(ios::failbit);
    return in;
}
inline istream& operator>>(istream& in, char* to) {
    if (in.width() > 1) in.width(in.width() - 1);
    string word;
    if (in >> word) memcpy(to, word.c_str(), word.size() + 1);
    return in;
}
template <class Stream, class T> __temporary<Stream, istream> operator>>(Stream&& in, T&& value) {
    in >> value;
    return std::move(in);
}
inline istream& getline(istream& in, string& line, char end = '\n') {
    if (!in.__begin(false)) return in;
    line.clear();
    int c = in.__take();
    if (c == EOF) in.setstate(ios::failbit);
    for (; c != EOF && c != (unsigned char)end; c = in.__take()) line.push_back(c);
    return in;
}
inline istream& getline(istream&& in, string& line, char end = '\n') {
    return std::getline(in, line, end);
}

template <class T> struct istream_iterator : iterator<input_iterator_tag, T> {
    istream* __in = nullptr;
    T __value = T();
    istream_iterator() {}
    istream_iterator(istream& in) : __in(&in) { ++*this; }
    const T& operator*() const { return __value; }
    istream_iterator& operator++() {
        if (!(*__in >> __value)) __in = nullptr;
        return *this;
    }
    istream_iterator operator++(int) { istream_iterator old = *this; ++*this; return old; }
    COMPARED_BY(istream_iterator, a.__in, b.__in)
};
template <class T> struct istreambuf_iterator : iterator<input_iterator_tag, T> {
    streambuf* __buffer;
    istreambuf_iterator(streambuf* buffer = nullptr) : __buffer(buffer) {}
    istreambuf_iterator(istream& in) : __buffer(in.rdbuf()) {}
    bool __is_spent() const { return !__buffer || __buffer->sgetc() == EOF; }
    T operator*() const { return __buffer->sgetc(); }
    istreambuf_iterator& operator++() { __buffer->sbumpc(); return *this; }
    COMPARED_BY(istreambuf_iterator, a.__is_spent(), b.__is_spent())
};

inline streambuf __standard_input = {stdin};
inline istream cin(&__standard_input);
}
