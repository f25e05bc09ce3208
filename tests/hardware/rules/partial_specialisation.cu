// The most specialised class template wins.
template <class A, class B = A> struct Pick { static constexpr int v = 1; };
template <class A> struct Pick<A, A> { static constexpr int v = 2; };
template <class A, class B> struct Pick<A*, B> { static constexpr int v = 3; };
template <class A> struct Pick<A*, A*> { static constexpr int v = 4; };
template <class A> struct Pick<const A*, int> { static constexpr int v = 5; };
template <class A, int N> struct Pick<A[N], char> { static constexpr int v = 10 * N; };
template <class R, class... P> struct Pick<R(P...), void> { static constexpr int v = 100 + sizeof...(P); };
template <template <class, class> class T, class A, class B> struct Pick<T<A, B>, bool> { static constexpr int v = 200 + T<B, A>::v; };
template <> struct Pick<char, char> { static constexpr int v = 6; };
template <int N, bool Even = N % 2 == 0> struct Steps { enum { v = 1 + Steps<3 * N + 1>::v }; };
template <int N> struct Steps<N, true> { enum { v = 1 + Steps<N / 2>::v }; };
template <> struct Steps<1> { enum { v = 0 }; };
template <class T> constexpr int STARS = 0;
template <class T> constexpr int STARS<T*> = 1 + STARS<T>;
__global__ void partial_specialisation(const int* in, int* out) {
    out[0] = Pick<int, long>::v; out[1] = Pick<int>::v; out[2] = Pick<int*, int>::v; out[3] = Pick<int*>::v; out[4] = Pick<const char*, int>::v;
    out[5] = Pick<float[7], char>::v; out[6] = Pick<int(int, char), void>::v; out[7] = Pick<Pick<int, int*>, bool>::v; out[8] = Pick<char>::v;
    out[9] = Pick<int* const, int>::v; out[10] = Steps<7>::v; out[11] = STARS<const int**>;
}
