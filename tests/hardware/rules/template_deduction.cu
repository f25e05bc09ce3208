// What a parameter deduces from arrays, constants, bases and defaults.
template <class T> struct Same { using type = T; };
template <class T> __device__ int by_value(T v) { return sizeof(T); }
template <class T> __device__ int by_reference(T& v) { return sizeof(T); }
template <class T, int R, int C> __device__ int shape(T (&)[R][C]) { return R * 100 + C * 10 + sizeof(T); }
template <class T> __device__ T scaled(T v, typename Same<T>::type k) { return v * k; }
template <class R = double, class T> __device__ R mean(T a, T b) { return R(a + b) / 2; }
template <int N> struct Tile {};
struct Big : Tile<64> {};
template <int N> __device__ int width(const Tile<N>&) { return N; }
template <auto V> __device__ int constant() { return sizeof(V) * 1000 + V; }
template <class T, int N> __device__ int listed(const T (&)[N]) { return N; }
__global__ void template_deduction(const int* in, int* out) {
    short grid[3][5];
    out[0] = by_value(grid); out[1] = by_reference(grid); out[2] = by_reference("four"); out[3] = shape(grid);
    out[4] = scaled(in[0], 2.9); out[5] = 10 * scaled(1.5f, in[0]); out[6] = 10 * mean(in[0], in[1]); out[7] = 10 * mean<int>(in[0], in[1]);
    out[8] = width(Big{}); out[9] = constant<'a'>(); out[10] = constant<7L>(); out[11] = listed({1, 2, 3});
}
