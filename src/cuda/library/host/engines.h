// The random engines, whose sequences the standard fixes.
#define ENGINE_LIMITS(T, least, most) \
    using result_type = T; \
    static constexpr T min() { return least; } \
    static constexpr T max() { return most; }

namespace std {
struct seed_seq {
    vector<unsigned> __seeds;
    seed_seq() {}
    template <class T> seed_seq(initializer_list<T> list) : __seeds(list.begin(), list.end()) {}
    template <class It> seed_seq(It first, It last) : __seeds(first, last) {}
    size_t size() const { return __seeds.size(); }

    template <class It> void generate(It words, It last) {
        size_t n = last - words;
        if (n == 0) return;
        for (size_t k = 0; k < n; k++) words[k] = 0x8b8b8b8bu;
        size_t gap = n >= 623 ? 11 : n >= 68 ? 7 : n >= 39 ? 5 : n >= 7 ? 3 : (n - 1) / 2;
        size_t p = (n - gap) / 2;
        size_t q = p + gap;
        size_t rounds = size() + 1 > n ? size() + 1 : n;
        for (size_t k = 0; k < rounds; k++) {
            unsigned mixed = words[k % n] ^ words[(k + p) % n] ^ words[(k + n - 1) % n];
            unsigned first = 1664525u * (mixed ^ mixed >> 27);
            unsigned second = first + (k == 0 ? size() : k % n);
            if (k > 0 && k <= size()) second += __seeds[k - 1];
            words[(k + p) % n] = unsigned(words[(k + p) % n] + first);
            words[(k + q) % n] = unsigned(words[(k + q) % n] + second);
            words[k % n] = second;
        }
        for (size_t k = rounds; k < rounds + n; k++) {
            unsigned mixed = words[k % n] + words[(k + p) % n] + words[(k - 1) % n];
            unsigned first = 1566083941u * (mixed ^ mixed >> 27);
            unsigned second = first - k % n;
            words[(k + p) % n] ^= first;
            words[(k + q) % n] ^= second;
            words[k % n] = second;
        }
    }
};

template <unsigned long Multiplier> struct __minimal_standard {
    static constexpr unsigned long __modulus = 2147483647;
    static constexpr unsigned long default_seed = 1;
    ENGINE_LIMITS(unsigned long, 1, __modulus - 1)
    unsigned long __last;

    __minimal_standard() { seed(); }
    explicit __minimal_standard(unsigned long value) { seed(value); }
    explicit __minimal_standard(seed_seq& seeds) { seed(seeds); }
    void seed(unsigned long value = default_seed) {
        __last = value % __modulus ? value % __modulus : 1;
    }
    void seed(seed_seq& seeds) {
        unsigned words[4];
        seeds.generate(words, words + 4);
        seed(words[3]);
    }
    unsigned long operator()() { return __last = __last * Multiplier % __modulus; }
    void discard(unsigned long long n) { while (n--) (*this)(); }
};
using minstd_rand0 = __minimal_standard<16807>;
using minstd_rand = __minimal_standard<48271>;
using default_random_engine = minstd_rand0;

// The parameters have the standard's letters.
template <class T, size_t w, size_t n, size_t m, size_t r, T a, size_t u, T d, size_t s, T b,
          size_t t, T c, size_t l, T f>
struct mersenne_twister_engine {
    static constexpr T __mask = ~T(0) >> (8 * sizeof(T) - w);
    static constexpr T __upper = ~T(0) << r;
    static constexpr T default_seed = 5489;
    static constexpr size_t state_size = n;
    ENGINE_LIMITS(T, 0, __mask)
    T __words[n];
    size_t __used;

    mersenne_twister_engine() { seed(); }
    explicit mersenne_twister_engine(T value) { seed(value); }
    explicit mersenne_twister_engine(seed_seq& seeds) { seed(seeds); }
    void seed(T value = default_seed) {
        value &= __mask;
        for (size_t i = 0; i < n; i++) {
            __words[i] = value;
            value = (f * (value ^ value >> (w - 2)) + i + 1) & __mask;
        }
        __used = n;
    }
    void seed(seed_seq& seeds) {
        constexpr size_t parts = w / 32;
        unsigned halves[n * parts];
        seeds.generate(halves, halves + n * parts);
        for (size_t i = 0; i < n; i++) {
            __words[i] = halves[i * parts];
            if constexpr (parts == 2) __words[i] |= T(halves[i * parts + 1]) << 32;
        }
        __used = n;
    }
    T operator()() {
        if (__used == n) __twist();
        T z = __words[__used++];
        z ^= z >> u & d;
        z ^= z << s & b;
        z ^= z << t & c;
        return z ^ z >> l;
    }
    void discard(unsigned long long count) { while (count--) (*this)(); }
    void __twist() {
        for (size_t i = 0; i < n; i++) {
            T y = (__words[i] & __upper) | (__words[(i + 1) % n] & ~__upper);
            __words[i] = __words[(i + m) % n] ^ y >> 1 ^ (y & 1) * a;
        }
        __used = 0;
    }
};
using mt19937 = mersenne_twister_engine<unsigned long, 32, 624, 397, 31, 0x9908b0df, 11, 0xffffffff,
                                        7, 0x9d2c5680, 15, 0xefc60000, 18, 1812433253>;
using mt19937_64 =
    mersenne_twister_engine<unsigned long, 64, 312, 156, 31, 0xb5026f5aa96619e9, 29,
                            0x5555555555555555, 17, 0x71d67fffeda60000, 37, 0xfff7eee000000000, 43,
                            6364136223846793005>;

// Every run draws the same numbers from it: those of SplitMix64.
inline unsigned long __device_draws;
struct random_device {
    ENGINE_LIMITS(unsigned, 0, ~0u)
    random_device() {}
    random_device(const random_device&) = delete;
    double entropy() const { return 0; }
    unsigned operator()() {
        unsigned long z = ++__device_draws * 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }
};
}
