// A pack is peeled one argument at a time.
__device__ int total() { return 0; }
template <class T, class... R> __device__ auto total(T first, R... rest) { return first + total(rest...); }
template <class T> __device__ T largest(T v) { return v; }
template <class T, class... R> __device__ T largest(T v, R... rest) { T m = largest(rest...); return v > m ? v : m; }
template <class... T> __device__ int count(T&&... v) { return sizeof...(T) * 10 + sizeof...(v); }
template <class... T> __device__ int weighted(T... v) { return total(v * sizeof(T)...); }
__global__ void variadic_recursion(const int* in, int* out) {
    out[0] = total(in[0], in[1], in[2]); out[1] = 10 * total(in[0], 0.5f, 'a'); out[2] = total();
    out[3] = largest(in[0], 9.75, in[2]); out[4] = count(); out[5] = count(in, out, 1.0); out[6] = weighted((char)in[0], in[1], 1LL);
}
