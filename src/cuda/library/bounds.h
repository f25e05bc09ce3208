// Unlike CUDA's global `min` and `max`, these compare with `<`, and give the first of two that are unordered.
#define EXTREME(name, x, y) \
    template <class T> DC const T& name(const T& a, const T& b) { return x < y ? b : a; } \
    template <class T, class F> DC const T& name(const T& a, const T& b, F less) { return less(x, y) ? b : a; } \
    template <class T> DC T name(initializer_list<T> list) { \
        T best = *list.begin(); \
        for (size_t i = 1; i < list.size(); i++) best = std::name(best, list.begin()[i]); \
        return best; \
    }

namespace std {
EXTREME(min, b, a) EXTREME(max, a, b)
template <class T> DC const T& clamp(const T& v, const T& least, const T& most) {
    return std::min(std::max(v, least), most);
}
template <class T, class F> DC const T& clamp(const T& v, const T& least, const T& most, F less) {
    return less(v, least) ? least : less(most, v) ? most : v;
}
}
