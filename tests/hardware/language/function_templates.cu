template <class T> __device__ int tag(T) { return 1; }
template <> __device__ int tag(float) { return 2; }
template <> __device__ int tag<char>(char) { return 3; }
template <class T> __device__ int tag(T*) { return 4; }

template <int N> __device__ int power(int x) { return x * power<N - 1>(x); }
template <> __device__ int power<0>(int) { return 1; }

template <int N> __device__ int digits() {
    if constexpr (N < 10) return 1;
    else return 1 + digits<N / 10>();
}
template <class T> __device__ T top();
template <> __device__ short top<short>() { return 32767; }

__host__ __device__ constexpr int log2_of(int n) { return n <= 1 ? 0 : 1 + log2_of(n / 2); }

namespace metric { const int unit = 10; __device__ int scale(int x) { return x * unit; } }
namespace dozen {
const int unit = 12;
__device__ int scale(int x) { return x * unit; }
namespace gross { __device__ int of(int x) { return scale(scale(x)); } }
}
using namespace dozen;

__global__ void function_templates(int* out) {
    int t = threadIdx.x;
    int* o = out + 8 * t;
    int levels[log2_of(64)];
    o[0] = tag(t) + 10 * tag(1.0f) + 100 * tag('a') + 1000 * tag(o) + 10000 * tag<float>(t);
    o[1] = power<5>(t);
    o[2] = digits<12345>();
    o[3] = top<short>();
    o[4] = sizeof levels;
    o[5] = metric::scale(t) + metric::unit;
    o[6] = scale(t) + unit;
    o[7] = dozen::gross::of(t);
}
