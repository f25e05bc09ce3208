// The standard leaves these sequences open. They are those of GCC's library.
#define TWO_PARAMETERS(Self, T, first, usual_first, second, usual_second) \
    using result_type = T; \
    using param_type = Self; \
    T __##first; \
    T __##second; \
    Self() : Self(usual_first) {} \
    explicit Self(T first, T second = usual_second) : __##first(first), __##second(second) {} \
    T first() const { return __##first; } \
    T second() const { return __##second; } \
    void reset() { *this = Self(__##first, __##second); } \
    Self param() const { return *this; } \
    void param(const Self& other) { *this = other; } \
    template <class G> T operator()(G& engine, Self other) { return other(engine); }

namespace std {
constexpr int __whole_bits(unsigned long span) {
    int bits = 0;
    while (bits < 64 && span >= (2ul << bits) - 1) bits++;
    return bits;
}
template <class T, size_t Bits, class G> T generate_canonical(G& engine) {
    constexpr unsigned long least = G::min();
    constexpr unsigned long span = G::max() - least;
    constexpr size_t wanted = Bits < numeric_limits<T>::digits ? Bits : numeric_limits<T>::digits;
    constexpr size_t each = __whole_bits(span);
    T sum = 0;
    T scale = 1;
    for (size_t bits = 0; bits < wanted; bits += each) {
        sum += T(engine() - least) * scale;
        scale *= span + 1.0;
    }
    T share = sum / scale;
    return share < 1 ? share : 1 - numeric_limits<T>::epsilon() / 2;
}
#define CANONICAL(T) std::generate_canonical<T, 64>(engine)

inline unsigned long __upper_product(unsigned long a, unsigned long b) {
    unsigned long a_low = unsigned(a);
    unsigned long b_low = unsigned(b);
    unsigned long first = (a >> 32) * b_low + (a_low * b_low >> 32);
    unsigned long second = a_low * (b >> 32) + unsigned(first);
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}
// A number from 0 to `most`.
template <class G> unsigned long __draw(G& engine, unsigned long most) {
    constexpr unsigned long least = G::min();
    constexpr unsigned long span = G::max() - least;
    if (most == span) return engine() - least;
    while (most > span) {
        unsigned long upper = (span + 1) * std::__draw(engine, most / (span + 1));
        unsigned long drawn = upper + (engine() - least);
        if (drawn <= most && drawn >= upper) return drawn;
    }
    unsigned long count = most + 1;
    while (true) {
        unsigned long drawn = engine() - least;
        if constexpr (span == ~0ul || span == ~0u) {
            // Lemire's method: the upper half of a product, unless its lower half is too small.
            if ((drawn * count & span) < (span - most) % count) continue;
            return span == ~0u ? drawn * count >> 32 : __upper_product(drawn, count);
        } else if (drawn < span / count * count) {
            return drawn / (span / count);
        }
    }
}

template <class T = int> struct uniform_int_distribution {
    static_assert(is_integral_v<T>, "a uniform_int_distribution gives whole numbers");
    TWO_PARAMETERS(uniform_int_distribution, T, a, 0, b, numeric_limits<T>::max())
    T min() const { return __a; }
    T max() const { return __b; }
    template <class G> T operator()(G& engine) {
        return std::__draw(engine, (unsigned long)__b - (unsigned long)__a) + __a;
    }
};
template <class T = double> struct uniform_real_distribution {
    static_assert(is_floating_point_v<T>, "a uniform_real_distribution gives floats or doubles");
    TWO_PARAMETERS(uniform_real_distribution, T, a, 0, b, 1)
    T min() const { return __a; }
    T max() const { return __b; }
    template <class G> T operator()(G& engine) { return CANONICAL(T) * (__b - __a) + __a; }
};
template <class T = double> struct normal_distribution {
    TWO_PARAMETERS(normal_distribution, T, mean, 0, stddev, 1)
    T __spare = 0;
    bool __has_spare = false;
    // Marsaglia's polar method, which gives two numbers at a time.
    template <class G> T operator()(G& engine) {
        __has_spare = !__has_spare;
        if (!__has_spare) return __spare * __stddev + __mean;
        while (true) {
            T x = 2 * CANONICAL(T) - 1;
            T y = 2 * CANONICAL(T) - 1;
            T square = x * x + y * y;
            if (square > 1 || square == 0) continue;
            T stretch = std::sqrt(-2 * std::log(square) / square);
            __spare = x * stretch;
            return y * stretch * __stddev + __mean;
        }
    }
};
template <class T = double> struct lognormal_distribution {
    TWO_PARAMETERS(lognormal_distribution, T, m, 0, s, 1)
    normal_distribution<T> __normal;
    template <class G> T operator()(G& engine) { return std::exp(__s * __normal(engine) + __m); }
};
template <class T = double> struct exponential_distribution {
    using result_type = T;
    T __lambda;
    exponential_distribution() : __lambda(1) {}
    explicit exponential_distribution(T lambda) : __lambda(lambda) {}
    T lambda() const { return __lambda; }
    template <class G> T operator()(G& engine) { return -std::log(1 - CANONICAL(T)) / __lambda; }
};
struct bernoulli_distribution {
    using result_type = bool;
    double __p;
    bernoulli_distribution() : __p(0.5) {}
    explicit bernoulli_distribution(double p) : __p(p) {}
    double p() const { return __p; }
    template <class G> bool operator()(G& engine) { return CANONICAL(double) < __p; }
};
template <class T = int> struct discrete_distribution {
    using result_type = T;
    vector<double> __bounds;
    discrete_distribution(initializer_list<double> weights)
        : discrete_distribution(weights.begin(), weights.end()) {}
    RANGE_OF(It) discrete_distribution(It first, It last) : __bounds(first, last) {
        double total = 0;
        for (double weight : __bounds) total += weight;
        double sum = 0;
        for (double& bound : __bounds) bound = sum += bound / total;
    }
    template <class G> T operator()(G& engine) {
        if (__bounds.size() < 2) return 0;
        double* first = __bounds.begin();
        return std::lower_bound(first, __bounds.end() - 1, CANONICAL(double)) - first;
    }
};

template <class It, class G> void shuffle(It first, It last, G&& engine) {
    unsigned long n = last - first;
    if (n == 0) return;
    // An engine that is wide enough gives two places with one number.
    bool by_twos = (engine.max() - engine.min()) / n >= n;
    for (unsigned long i = 1; i < n; i++) {
        if (by_twos && (n - i) % 2 == 0) {
            unsigned long both = std::__draw(engine, (i + 1) * (i + 2) - 1);
            swap(first[i], first[both / (i + 2)]);
            swap(first[i + 1], first[both % (i + 2)]);
            i++;
        } else {
            swap(first[i], first[std::__draw(engine, i)]);
        }
    }
}
}
