// Left and right folds, empty ones, and those that stop early.
template <class... T> __device__ int left(T... v) { return (... - v); }
template <class... T> __device__ int right(T... v) { return (v - ...); }
template <class... T> __device__ int from(T... v) { return (1000 / ... / v); }
template <class... T> __device__ bool every(int& calls, T... v) { return ((++calls, v > 2) && ...); }
template <class... T> __device__ bool some(T... v) { return (v || ...); }
template <class... T> __device__ int digits(T... v) { int n = 0; ((n = n * 10 + v), ...); return n; }
template <int... N> constexpr int PRODUCT = (N * ... * 1);
__global__ void fold_expressions(const int* in, int* out) {
    out[0] = left(in[7], in[2], in[1]); out[1] = right(in[7], in[2], in[1]); out[2] = from(in[1], in[3]); out[3] = from();
    int calls = 0;
    out[4] = every(calls, in[0], in[1], in[2]); out[5] = calls; out[6] = every(calls); out[7] = some(); out[8] = some(0, in[0]);
    out[9] = digits(in[0], in[1], in[2]); out[10] = PRODUCT<2, 3, 4> + PRODUCT<>;
}
