template <typename T, int N = 3> struct Pack {
    typedef T value_type;
    static const int length = N;
    enum { twice = 2 * N };
    T items[N];
    int extra = N + 1;
    __device__ T& operator[](int i) { return items[i]; }
    __device__ const T& operator[](int i) const { return items[i]; }
    __device__ T sum() const;
    template <int K> __device__ T scaled() const { return K * sum(); }
    static __device__ int bytes() { return sizeof(Pack); }
};
template <typename T, int N> __device__ T Pack<T, N>::sum() const {
    T total = 0;
    for (int i = 0; i < length; i++) total += (*this)[i];
    return total;
}
template <typename T, int N> __device__ int length_of(const Pack<T, N>&) { return N; }
template <typename T, int N> __device__ int length_of(T (&)[N]) { return -N; }

template <int N> struct Fib { static constexpr int value = Fib<N - 1>::value + Fib<N - 2>::value; };
template <> struct Fib<1> { static constexpr int value = 1; };
template <> struct Fib<0> { static constexpr int value = 0; };

template <class A, class B> struct Kind { enum { id = 1 }; };
template <class A> struct Kind<A, A> { enum { id = 2 }; };
template <class A> struct Kind<A*, int> { enum { id = 3 }; };
template <> struct Kind<float, float> { enum { id = 4 }; };

template <class T> struct Dynamic {
    __device__ operator T*() { extern __shared__ int raw[]; return (T*)raw; }
};
template <class T> using Pair = Pack<T, 2>;

__global__ void class_templates(int* out) {
    int t = threadIdx.x;
    int* o = out + 14 * t;
    Pack<short> p;
    for (int i = 0; i < p.length; i++) p[i] = t + i;
    Pack<Pack<char, 2>> nested;
    nested[2][1] = t;
    typename Pair<float>::value_type half = 0.5f;
    int five[5];
    float* s = Dynamic<float>();
    s[t] = t * half;
    __syncthreads();
    o[0] = p.sum();
    o[1] = p.template scaled<3>() + p.scaled<2>();
    o[2] = Pack<double, 5>::bytes() + Pack<char>::twice;
    o[3] = length_of(p) + 10 * length_of(five);
    o[4] = Fib<30>::value >> 2;
    o[5] = Kind<int, char>::id;
    o[6] = Kind<int, int>::id;
    o[7] = Kind<char*, int>::id;
    o[8] = Kind<float, float>::id;
    o[9] = nested[2][1] + nested.extra * nested[0].extra;
    o[10] = 4 * s[7 - t];
    o[11] = Pair<int>{{t, 2}}.sum();
    o[12] = (Fib<5>::value < t) + (t > Fib<4>::value);
    o[13] = sizeof(nested);
}
