// A class template's arguments come from its constructor, or from a guide.
template <class T> struct Interval { T lo, hi; __device__ Interval(T lo, T hi) : lo(lo), hi(hi) {} __device__ T middle() const { return (lo + hi) / 2; } };
template <class T, int N> struct View { T* p; __device__ View(T (&a)[N]) : p(a) {} __device__ int size() const { return N; } };
template <class A, class B> struct Two { A a; B b; };
template <class A, class B> __host__ __device__ Two(A, B) -> Two<A, B>;
__global__ void class_deduction(const int* in, int* out) {
    Interval whole(in[1], in[2]);
    Interval real{2.0, 5.0};
    Interval copy = real;
    float cells[6];
    Two two{'a', 2.5};
    out[0] = whole.middle() * 10; out[1] = copy.middle() * 10; out[2] = View(cells).size(); out[3] = sizeof(two) * 1000 + two.a * two.b;
}
