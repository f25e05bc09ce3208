// Among function templates that fit equally, the most specialised wins.
template <class T> struct Box {};
template <class T> __device__ int f(T) { return 1; }
template <class T> __device__ int f(T*) { return 2; }
template <class T> __device__ int f(const T*) { return 3; }
template <class T> __device__ int f(Box<T>) { return 4; }
__device__ int f(long) { return 5; }
template <> __device__ int f(char) { return 6; }
template <class A, class B> __device__ int g(A, B) { return 1; }
template <class A> __device__ int g(A, A) { return 2; }
template <class... A> __device__ int g(A...) { return 3; }
template <class T> __device__ int h(T&&) { return 1; }
template <class T> __device__ int h(const T&) { return 2; }
struct Crate : Box<int> {};
__global__ void template_ordering(const int* in, int* out) {
    out[0] = f(1); out[1] = f(out); out[2] = f(in); out[3] = f(Box<int>{}); out[4] = f(1L); out[5] = f<>(1L); out[6] = f('c'); out[7] = f(Crate{}); out[8] = f("text"); out[9] = f<int*>(out);
    out[10] = g(1, 2.0); out[11] = g(1, 2); out[12] = g(1); out[13] = g(in, out);
    out[14] = h(out[0]); out[15] = h(in[0]); out[16] = h(3);
}
