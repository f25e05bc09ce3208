// Templates in templates, defined outside, and members that are never instantiated.
template <class T, int N> struct Vec {
    T v[N];
    template <class U> __device__ Vec<U, N> as() const;
    template <int I> __device__ T get() const { static_assert(I < N); return v[I]; }
    __device__ T third() const { static_assert(N >= 3); return v[2]; }
    __device__ int tag() const { return 1; }
    template <class U> using With = Vec<U, N + 1>;
    struct Cursor { const T* p; __device__ T next() { return *p++; } };
    friend __device__ Vec operator*(Vec a, T k) { for (T& x : a.v) x *= k; return a; }
};
template <class T, int N> template <class U> __device__ Vec<U, N> Vec<T, N>::as() const {
    Vec<U, N> r;
    for (int i = 0; i < N; i++) r.v[i] = v[i];
    return r;
}
template <> __device__ int Vec<char, 2>::tag() const { return 2; }
template <class V> __device__ int use(V v) {
    typename V::Cursor c{v.v};
    c.next();
    return v.template as<int>().template get<0>() * 1000 + c.next() * 100 + sizeof(typename V::template With<short>);
}
template <template <class, int> class V> __device__ int bytes() { return sizeof(V<double, 3>); }
__global__ void member_templates(const int* in, int* out) {
    Vec<float, 2> v{{1.5f, 0.25f}};
    out[0] = use(v * in[0]); out[1] = v.tag() * 10 + v.as<char>().tag(); out[2] = bytes<Vec>();
}
