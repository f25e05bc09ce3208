#define OF_EACH_BIT(o) \
    bitset& operator o##=(const bitset& other) { \
        for (size_t i = 0; i < N; i++) __put(i, __get(i) o other.__get(i)); \
        return *this; \
    } \
    bitset operator o(const bitset& other) const { return bitset(*this) o##= other; }

namespace std {
template <size_t N> struct bitset {
    unsigned long __words[N ? (N + 63) / 64 : 1] = {};
    struct reference {
        bitset* __of;
        size_t __index;
        operator bool() const { return __of->__get(__index); }
        reference& operator=(bool bit) { __of->__put(__index, bit); return *this; }
        reference& operator=(const reference& other) { return *this = bool(other); }
    };

    bitset() {}
    bitset(unsigned long long bits) { __words[0] = N < 64 ? bits % (1ul << N % 64) : bits; }
    explicit bitset(const string& digits) {
        size_t n = digits.size() < N ? digits.size() : N;
        if (digits.find_first_not_of("01") < n) throw invalid_argument("bitset::_M_copy_from_ptr");
        for (size_t i = 0; i < n; i++) __put(i, digits[n - 1 - i] == '1');
    }
    bool __get(size_t i) const {
        if (i >= N) __report_bounds("bitset", i, N);
        return __words[i / 64] >> i % 64 & 1;
    }
    void __put(size_t i, bool bit) { if (__get(i) != bit) __words[i / 64] ^= 1ul << i % 64; }
    static size_t __checked(size_t i, const char* caller) {
        if (i < N) return i;
        throw out_of_range(string("bitset::") + caller + ": __position (which is " +
                           std::to_string(i) + ") >= _Nb (which is " + std::to_string(N) + ")");
    }

    bool operator[](size_t i) const { return __get(i); }
    reference operator[](size_t i) { return {this, i}; }
    bool test(size_t i) const { return __get(__checked(i, "test")); }
    bitset& set(size_t i, bool bit = true) { __put(__checked(i, "set"), bit); return *this; }
    bitset& reset(size_t i) { __put(__checked(i, "reset"), false); return *this; }
    bitset& flip(size_t i) { return set(i, !__get(__checked(i, "flip"))); }
    bitset& set() { return reset().flip(); }
    bitset& reset() { return *this = bitset(); }
    bitset& flip() {
        for (size_t i = 0; i < N; i++) __put(i, !__get(i));
        return *this;
    }
    constexpr size_t size() const { return N; }
    size_t count() const {
        size_t n = 0;
        for (unsigned long word : __words)
            for (; word; word &= word - 1) n++;
        return n;
    }
    bool any() const { return count() > 0; }
    bool none() const { return count() == 0; }
    bool all() const { return count() == N; }
    unsigned long to_ulong() const {
        if ((*this >> 64).any()) throw overflow_error("_Base_bitset::_M_do_to_ulong");
        return __words[0];
    }
    unsigned long long to_ullong() const { return to_ulong(); }
    string to_string() const {
        string digits;
        for (size_t i = N; i-- > 0;) digits.push_back('0' + __get(i));
        return digits;
    }

    OF_EACH_BIT(&) OF_EACH_BIT(|) OF_EACH_BIT(^)
    bitset operator~() const { return bitset(*this).flip(); }
    bitset operator<<(size_t by) const {
        bitset moved;
        for (size_t i = by; i < N; i++) moved.__put(i, __get(i - by));
        return moved;
    }
    bitset operator>>(size_t by) const {
        bitset moved;
        for (size_t i = by; i < N; i++) moved.__put(i - by, __get(i));
        return moved;
    }
    bitset& operator<<=(size_t by) { return *this = *this << by; }
    bitset& operator>>=(size_t by) { return *this = *this >> by; }
    bool operator==(const bitset& other) const { return (*this ^ other).none(); }
    bool operator!=(const bitset& other) const { return !(*this == other); }
};
template <size_t N> ostream& operator<<(ostream& out, const bitset<N>& bits) {
    return out << bits.to_string();
}
}
