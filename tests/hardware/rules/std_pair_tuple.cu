// Pairs and tuples: making, ordering, tying and unpacking.
#include <cuda/std/tuple>
#include <cuda/std/utility>
namespace cs = cuda::std;
__device__ cs::pair<int, int> divide(int a, int b) { return {a / b, a % b}; }
__device__ cs::tuple<int, float, char> triple(int n) { return cs::make_tuple(n, n * 0.5f, 'a' + n); }
__global__ void std_pair_tuple(const int* in, int* out) {
    auto [whole, rest] = divide(in[7], in[2]);
    out[0] = whole * 10 + rest;
    auto p = cs::make_pair(in[0], 2.5f);
    cs::pair<long, double> wide = p;
    out[1] = wide.first + wide.second * 10; out[2] = (divide(7, 2) < divide(in[4], 3)) + 2 * (divide(7, 2) == divide(10, 3));
    auto t = triple(in[2]);
    cs::get<0>(t) += 4;
    out[3] = cs::get<0>(t); out[4] = cs::get<float>(t) * 10; out[5] = cs::get<2>(t);
    int a = in[0], b = in[1];
    cs::tie(a, b) = cs::make_tuple(b, a + b);
    out[6] = a * 10 + b;
    cs::tie(a, cs::ignore) = divide(40, b);
    out[7] = a; out[8] = (cs::tie(a, b) < cs::tie(b, a)) + 2 * (t > triple(1));
    auto& [first, second, third] = t;
    first = 77;
    out[9] = cs::apply([](int i, float f, char c) { return i + f * 2 + c; }, t);
    out[10] = cs::tuple_size_v<decltype(t)> * 10 + sizeof(cs::tuple_element_t<2, decltype(t)>);
    cs::swap(a, b);
    out[11] = cs::exchange(a, 9) * 100 + b; out[12] = a;
}
