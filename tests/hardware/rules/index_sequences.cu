// An index sequence unrolls a loop at compile time.
#include <utility>
#include <type_traits>
template <size_t... I> __device__ int dot(const int* a, const int* b, std::index_sequence<I...>) { return ((a[I] * b[I]) + ... + 0); }
template <class F, int... I> __device__ void each(F&& f, std::integer_sequence<int, I...>) { (f(std::integral_constant<int, I>{}), ...); }
template <int N> __device__ int square() { return N * N; }
__global__ void index_sequences(const int* in, int* out) {
    out[0] = dot(in, in + 3, std::make_index_sequence<5>{}); out[1] = dot(in, in, std::make_index_sequence<0>{});
    int sum = 0;
    each([&](auto i) { sum = sum * 3 + square<decltype(i)::value>() + in[decltype(i)::value]; }, std::make_integer_sequence<int, 4>{});
    out[2] = sum; out[3] = sizeof(std::index_sequence_for<int, char>);
}
