// `min`, `max` and `clamp` give one of their arguments, not a copy.
#include <cuda/std/__algorithm_>
#include <cuda/std/numeric>
__global__ void std_bounds_refer(const int* in, int* out) {
    int a = in[0], b = in[2], low = 1, high = 4;
    const int& larger = cuda::std::max(a, b);
    const int& held = cuda::std::clamp(b, low, high);
    b = 50; high = 9;
    out[0] = larger; out[1] = held; out[2] = &cuda::std::min(a, b) == &a;
    out[3] = cuda::std::clamp(cuda::std::min(a, b), 4, 8); out[4] = cuda::std::max<char>(in[0], -2);
    out[5] = cuda::std::gcd(12, -in[0] * 6) * 100 + cuda::std::lcm(4, 6);
}
