// The clocks read the model's time.
namespace std {
template <long N, long M = 1> struct ratio {
    static constexpr long num = (M < 0 ? -N : N) / std::gcd(N, M);
    static constexpr long den = (M < 0 ? -M : M) / std::gcd(N, M);
};
using nano = ratio<1, 1000000000>;
using micro = ratio<1, 1000000>;
using milli = ratio<1, 1000>;
using centi = ratio<1, 100>;
using deci = ratio<1, 10>;
using kilo = ratio<1000>;
using mega = ratio<1000000>;
using giga = ratio<1000000000>;

namespace chrono {
// How many of `To` make one `From`.
template <class From, class To> using __scale = ratio<From::num * To::den, From::den * To::num>;

template <class To, class From> constexpr To duration_cast(const From& from) {
    using Scale = __scale<typename From::period, typename To::period>;
    using Wide = decltype(typename To::rep() + from.count() + 0l);
    return To(typename To::rep(Wide(from.count()) * Wide(Scale::num) / Wide(Scale::den)));
}

template <class Rep, class Period = ratio<1>> struct duration {
    using rep = Rep;
    using period = Period;
    Rep __ticks;

    duration() = default;
    template <class R, enable_if_t<is_arithmetic_v<R>, int> = 0>
    constexpr explicit duration(R ticks) : __ticks(ticks) {}
    // Only what loses nothing converts by itself.
    template <class R, class P,
              enable_if_t<is_floating_point_v<Rep> ||
                          (is_integral_v<R> && __scale<P, Period>::den == 1), int> = 0>
    constexpr duration(const duration<R, P>& other)
        : __ticks(duration_cast<duration>(other).count()) {}

    constexpr Rep count() const { return __ticks; }
    static constexpr duration zero() { return duration(0); }
    static constexpr duration min() { return duration(numeric_limits<Rep>::lowest()); }
    static constexpr duration max() { return duration(numeric_limits<Rep>::max()); }
    constexpr duration operator-() const { return duration(-__ticks); }
    duration& operator+=(const duration& other) { __ticks += other.__ticks; return *this; }
    duration& operator-=(const duration& other) { __ticks -= other.__ticks; return *this; }
    duration& operator*=(Rep by) { __ticks *= by; return *this; }
    duration& operator/=(Rep by) { __ticks /= by; return *this; }
};
using nanoseconds = duration<long, nano>;
using microseconds = duration<long, micro>;
using milliseconds = duration<long, milli>;
using seconds = duration<long>;
using minutes = duration<long, ratio<60>>;
using hours = duration<long, ratio<3600>>;

template <class A, class P, class B, class Q>
using __common = duration<decltype(A() + B()),
                          ratio<std::gcd(P::num, Q::num), std::lcm(P::den, Q::den)>>;
#define OF_DURATIONS(o, Result) \
    template <class A, class P, class B, class Q> \
    constexpr auto operator o(const duration<A, P>& a, const duration<B, Q>& b) { \
        using Common = __common<A, P, B, Q>; \
        return Result(Common(a).count() o Common(b).count()); \
    }
OF_DURATIONS(+, Common) OF_DURATIONS(-, Common) OF_DURATIONS(%, Common) OF_DURATIONS(/, )
#define SCALES(o) \
    template <class A, class P, class B, enable_if_t<is_arithmetic_v<B>, int> = 0> \
    constexpr auto operator o(const duration<A, P>& a, B by) { \
        return duration<decltype(A() + B()), P>(a.count() o by); \
    }
SCALES(*) SCALES(/) SCALES(%)
template <class A, class P, class B, enable_if_t<is_arithmetic_v<B>, int> = 0>
constexpr auto operator*(B by, const duration<A, P>& a) { return a * by; }

template <class Clock, class Duration = typename Clock::duration> struct time_point {
    using duration = Duration;
    Duration __since;
    constexpr time_point() : __since(0) {}
    constexpr explicit time_point(const Duration& since) : __since(since) {}
    template <class E>
    constexpr time_point(const time_point<Clock, E>& other) : __since(other.__since) {}
    constexpr Duration time_since_epoch() const { return __since; }
    time_point& operator+=(const Duration& by) { __since += by; return *this; }
    time_point& operator-=(const Duration& by) { __since -= by; return *this; }
};
template <class To, class C, class E>
time_point<C, To> time_point_cast(const time_point<C, E>& at) {
    return time_point<C, To>(duration_cast<To>(at.__since));
}
#define OF_POINTS(o) \
    template <class C, class A, class B> \
    constexpr auto operator o(const time_point<C, A>& a, const time_point<C, B>& b) { \
        return a.__since o b.__since; \
    }
#define SHIFTS(o) \
    template <class C, class A, class B, class Q> \
    constexpr auto operator o(const time_point<C, A>& a, const duration<B, Q>& by) { \
        return time_point<C, decltype(a.__since o by)>(a.__since o by); \
    }
#define COMPARES(o) OF_DURATIONS(o, bool) OF_POINTS(o)
OF_POINTS(-) SHIFTS(+) SHIFTS(-)
COMPARES(==) COMPARES(!=) COMPARES(<) COMPARES(>) COMPARES(<=) COMPARES(>=)

#define CLOCK(name, steady, read) \
    using rep = long; \
    using period = nano; \
    using duration = nanoseconds; \
    using time_point = chrono::time_point<name, nanoseconds>; \
    static constexpr bool is_steady = steady; \
    static time_point now() { return time_point(nanoseconds(read())); }
struct steady_clock {
    CLOCK(steady_clock, true, __nanoseconds)
};
struct system_clock {
    CLOCK(system_clock, false, __nanoseconds_since_1970)
    static time_t to_time_t(time_point at) { return duration_cast<seconds>(at.__since).count(); }
};
using high_resolution_clock = system_clock;
}

namespace this_thread {
template <class Duration> void sleep_for(const Duration& pause) {
    usleep(chrono::duration_cast<chrono::microseconds>(pause).count());
}
}

#define SUFFIX(name, Unit) \
    constexpr chrono::Unit operator"" name(unsigned long long n) { return chrono::Unit(n); } \
    constexpr auto operator"" name(long double n) { \
        return chrono::duration<long double, chrono::Unit::period>(n); \
    }
inline namespace literals {
inline namespace chrono_literals {
SUFFIX(ns, nanoseconds) SUFFIX(us, microseconds) SUFFIX(ms, milliseconds)
SUFFIX(s, seconds) SUFFIX(min, minutes) SUFFIX(h, hours)
}
}
namespace chrono {
using namespace chrono_literals;
}
}
