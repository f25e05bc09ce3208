// The ends and the size of an array or a container.
namespace std {
template <class T, size_t N> DC T* begin(T (&a)[N]) { return a; }
template <class T, size_t N> DC T* end(T (&a)[N]) { return a + N; }
template <class T, size_t N> DC T* data(T (&a)[N]) { return a; }
template <class T, size_t N> DC size_t size(const T (&)[N]) { return N; }
template <class R> DC auto begin(R& r) -> decltype(r.begin()) { return r.begin(); }
template <class R> DC auto end(R& r) -> decltype(r.end()) { return r.end(); }
template <class R> DC auto data(R& r) -> decltype(r.data()) { return r.data(); }
template <class R> DC auto size(const R& r) -> decltype(r.size()) { return r.size(); }
}
