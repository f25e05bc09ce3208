// cuda::std::array is an aggregate that can be copied, compared and returned.
#include <cuda/std/array>
using cuda::std::array;
template <size_t N> __device__ array<int, N> sums(array<int, N> a) {
    for (size_t i = 1; i < a.size(); i++) a[i] += a[i - 1];
    return a;
}
__global__ void std_array(const int* in, int* out) {
    array<int, 4> a{in[0], in[1], in[2]}, b = sums(a);
    out[0] = a.back(); out[1] = b.back(); out[2] = b.front(); out[3] = (a < b) + 2 * (a == b) + 4 * (a != b);
    a.swap(b);
    int digits = 0;
    for (int v : a) digits = digits * 11 + v;
    out[4] = digits;
    b.fill(in[3]);
    auto [p, q, r, s] = a;
    out[5] = p + q * r - s; out[6] = cuda::std::get<2>(b); out[7] = b.end() - b.data();
    array<array<short, 3>, 2> grid{{{1, 2, 3}, {4, 5, 6}}};
    out[8] = grid[1][in[1]]; out[9] = sizeof(grid);
    constexpr array deduced{1.5, 2.5};
    out[10] = deduced.size() * 100 + deduced[1] * 2; out[11] = cuda::std::tuple_size<decltype(a)>::value;
}
