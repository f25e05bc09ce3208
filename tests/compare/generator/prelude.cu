#define SHOW(...) show(__LINE__, __VA_ARGS__)
template <class T> __device__ T between(T v, double low, double high) { return v > low && v < high ? v : 1; }
template <class T> __device__ T nonzero(T v) { return v == 0 ? 3 : v; }
