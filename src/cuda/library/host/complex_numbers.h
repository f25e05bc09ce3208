#define COMPLEX_OPERATOR(o) \
    friend complex operator o(complex a, const complex& b) { return a o##= b; } \
    friend complex operator o(complex a, const T& b) { return a o##= b; } \
    friend complex operator o(const T& a, const complex& b) { return complex(a) o##= b; }

namespace std {
template <class T> struct complex {
    using value_type = T;
    T __re;
    T __im;
    constexpr complex(T real = T(), T imag = T()) : __re(real), __im(imag) {}
    template <class U> constexpr complex(const complex<U>& z) : __re(z.__re), __im(z.__im) {}
    constexpr T real() const { return __re; }
    constexpr T imag() const { return __im; }
    void real(T value) { __re = value; }
    void imag(T value) { __im = value; }

    complex& operator+=(const complex& z) { return *this = {__re + z.__re, __im + z.__im}; }
    complex& operator-=(const complex& z) { return *this = {__re - z.__re, __im - z.__im}; }
    complex& operator*=(const complex& z) {
        return *this = {__re * z.__re - __im * z.__im,
                        __re * z.__im + __im * z.__re};
    }
    // Floats are divided as doubles, and doubles by Smith's method, which squares nothing.
    complex& operator/=(const complex& z) {
        double a = __re, b = __im, c = z.__re, d = z.__im;
        if (!is_same_v<T, double>) {
            double square = c * c + d * d;
            return *this = complex((a * c + b * d) / square, (b * c - a * d) / square);
        }
        if (std::fabs(c) < std::fabs(d)) {
            double slope = c / d;
            double scale = c * slope + d;
            return *this = complex((a * slope + b) / scale, (b * slope - a) / scale);
        }
        double slope = d / c;
        double scale = d * slope + c;
        return *this = complex((b * slope + a) / scale, (b - a * slope) / scale);
    }
    complex& operator+=(const T& x) { __re += x; return *this; }
    complex& operator-=(const T& x) { __re -= x; return *this; }
    complex& operator*=(const T& x) { return *this = {__re * x, __im * x}; }
    complex& operator/=(const T& x) { return *this = {__re / x, __im / x}; }
    COMPLEX_OPERATOR(+) COMPLEX_OPERATOR(-) COMPLEX_OPERATOR(*) COMPLEX_OPERATOR(/)
    complex operator-() const { return {-__re, -__im}; }
    friend bool operator==(const complex& a, const complex& b) {
        return a.__re == b.__re && a.__im == b.__im;
    }
    friend bool operator!=(const complex& a, const complex& b) { return !(a == b); }
};

using ::abs;
using ::exp;
using ::log;
using ::pow;
using ::sqrt;
template <class T> T real(const complex<T>& z) { return z.real(); }
template <class T> T imag(const complex<T>& z) { return z.imag(); }
template <class T> T abs(const complex<T>& z) { return std::hypot(z.real(), z.imag()); }
template <class T> T arg(const complex<T>& z) { return std::atan2(z.imag(), z.real()); }
template <class T> T norm(const complex<T>& z) { return z.real() * z.real() + z.imag() * z.imag(); }
template <class T> complex<T> conj(const complex<T>& z) { return {z.real(), -z.imag()}; }
template <class T> complex<T> polar(const T& size, const T& angle = T()) {
    return {size * std::cos(angle), size * std::sin(angle)};
}
template <class T> complex<T> exp(const complex<T>& z) {
    return std::polar(std::exp(z.real()), z.imag());
}
template <class T> complex<T> log(const complex<T>& z) { return {std::log(abs(z)), arg(z)}; }
template <class T> complex<T> sqrt(const complex<T>& z) {
    T larger = std::sqrt((abs(z) + std::fabs(z.real())) / 2);
    T smaller = larger ? z.imag() / (2 * larger) : 0;
    if (z.real() >= 0) return {larger, smaller};
    return {std::fabs(smaller), std::copysign(larger, z.imag())};
}
template <class T> complex<T> pow(complex<T> z, int n) {
    if (n < 0) return T(1) / std::pow(z, -n);
    complex<T> product = n % 2 ? z : T(1);
    while (n /= 2) {
        z *= z;
        if (n % 2) product *= z;
    }
    return product;
}
template <class T, class U, enable_if_t<is_floating_point_v<U>, int> = 0>
complex<T> pow(const complex<T>& z, U x) {
    return z == T() ? z : std::exp(std::log(z) * T(x));
}
template <class T> ostream& operator<<(ostream& out, const complex<T>& z) {
    ostringstream text;
    text.flags(out.flags());
    text.precision(out.precision());
    text << '(' << z.real() << ',' << z.imag() << ')';
    return out << text.str();
}
}
