// What cooperative groups do together: reductions, scans and copies.
// Values are combined in the order that CUDA's are, which a sum of floats can tell.
#define FUNCTOR(name, value) template <class T> struct name { D T operator()(T a, T b) const { return value; } };
#define CHOOSER(name, of_numbers, of_others) template <class T> struct name { \
    D T operator()(T a, T b) const { if constexpr (__in_words<T>::value) return of_others; else return of_numbers; } \
};

namespace cooperative_groups {
FUNCTOR(plus, a + b) FUNCTOR(bit_and, a & b) FUNCTOR(bit_or, a | b) FUNCTOR(bit_xor, a ^ b)
CHOOSER(less, min(a, b), b < a ? b : a) CHOOSER(greater, max(a, b), a < b ? b : a)

// Whether it gives the same in any order.
template <class F> constexpr bool __is_exact = false;
#define EXACT(name) template <> constexpr bool __is_exact<name<int>> = true; \
    template <> constexpr bool __is_exact<name<unsigned>> = true;
EXACT(plus) EXACT(bit_and) EXACT(bit_or) EXACT(bit_xor) EXACT(less) EXACT(greater)

template <class G, class T, class F> D T inclusive_scan(const G& g, T v, F f) {
    for (unsigned by = 1; by < g.size(); by *= 2) {
        T below = g.shfl_up(v, by);
        if (g.thread_rank() >= by) v = f(v, below);
    }
    return v;
}
template <class G, class T, class F> D T exclusive_scan(const G& g, T v, F f) {
    v = g.shfl_up(inclusive_scan(g, v, f), 1);
    return g.thread_rank() ? v : T();
}
template <class G, class T> D T inclusive_scan(const G& g, T v) { return inclusive_scan(g, v, plus<T>()); }
template <class G, class T> D T exclusive_scan(const G& g, T v) { return exclusive_scan(g, v, plus<T>()); }
template <unsigned N, class P, class T, class F> D T reduce(const thread_block_tile<N, P>& g, T v, F f) {
    for (unsigned by = N / 2; by; by /= 2) v = f(v, g.shfl_xor(v, by));
    return v;
}
template <class G, class T, class F> D T reduce(const G& g, T v, F f) {
    if constexpr (!__is_exact<F>) if (g.size() == 32) return reduce(thread_block_tile<32>{}, v, f);
    return g.shfl(inclusive_scan(g, v, f), g.size() - 1);
}

template <class G, class F, class... A> D void invoke_one(const G& g, F&& f, A&&... a) {
    if (g.thread_rank() == 0) f(static_cast<A&&>(a)...);
}
template <class G, class F, class... A> D auto invoke_one_broadcast(const G& g, F&& f, A&&... a) {
    decltype(f(static_cast<A&&>(a)...)) result{};
    if (g.thread_rank() == 0) result = f(static_cast<A&&>(a)...);
    return g.shfl(result, 0);
}

// The copy is made at once, shared among the group, so to wait for it is to wait for the group.
template <class G, class T> D void memcpy_async(const G& g, T* to, size_t room, const T* from, size_t count) {
    for (size_t i = g.thread_rank(); i < min(room, count); i += g.size()) to[i] = from[i];
}
template <class G, class T> D void memcpy_async(const G& g, T* to, const T* from, size_t bytes) {
    size_t whole = bytes / sizeof(T), rest = bytes % sizeof(T);
    memcpy_async(g, to, whole, from, whole);
    memcpy_async(g, (char*)(to + whole), rest, (const char*)(from + whole), rest);
}
template <class G> D void wait(const G& g) { g.sync(); }
template <unsigned Stages, class G> D void wait_prior(const G& g) { g.sync(); }
}
