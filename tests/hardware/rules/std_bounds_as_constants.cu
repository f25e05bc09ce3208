// Unlike CUDA's global min and max, the library's are constant expressions.
#include <cuda/std/__algorithm_>
#include <cuda/std/limits>
template <int N> struct Tile { static constexpr int WIDTH = cuda::std::clamp(N, 4, 32); char cells[cuda::std::max(WIDTH, 8)]; };
__global__ void std_bounds_as_constants(const int* in, int* out) {
    constexpr size_t widest = cuda::std::max({sizeof(int), sizeof(double), sizeof(char)});
    constexpr float least = cuda::std::min(2.5f, cuda::std::numeric_limits<float>::infinity());
    out[0] = sizeof(Tile<2>); out[1] = sizeof(Tile<100>); out[2] = widest; out[3] = least * in[1];
}
