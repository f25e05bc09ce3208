// A forwarding reference remembers its argument's category and constness.
__device__ int kind(int&) { return 1; }
__device__ int kind(const int&) { return 2; }
__device__ int kind(int&&) { return 3; }
template <class T> __device__ int named(T&& v) { return kind(v); }
template <class... T> __device__ int passed(T&&... v) { int n = 0; ((n = n * 10 + kind(static_cast<T&&>(v))), ...); return n; }
struct Box { int v; };
__device__ Box box() { return {1}; }
__global__ void perfect_forwarding(const int* in, int* out) {
    int x = in[0]; short s = 1;
    out[0] = named(x); out[1] = named(in[0]); out[2] = named(x + 1); out[3] = passed(x, in[1], 4, ++s + 0);
    int&& r = x * 2;
    out[4] = kind(r); out[5] = kind(s); out[6] = kind(box().v); out[7] = kind(in[0] ? x : r); out[8] = kind(in[0] ? x : 0); out[9] = kind(in[0] ? x : in[1]);
    out[10] = kind(++x); out[11] = kind(x++); out[12] = kind((s++, x)); out[13] = kind(x = 2);
}
