// numeric_limits, and a min and max that compare with `<`.
#include <cuda/std/limits>
#include <cuda/std/__algorithm_>
#include <cuda/std/functional>
template <class T> using limits = cuda::std::numeric_limits<T>;
struct Item { int key, id; __device__ bool operator<(const Item& o) const { return key < o.key; } };
__global__ void std_limits_and_bounds(const int* in, int* out) {
    out[0] = limits<short>::min(); out[1] = limits<unsigned char>::max(); out[2] = limits<long long>::max() >> 40; out[3] = limits<unsigned>::digits;
    out[4] = __float_as_int(limits<float>::lowest()); out[5] = __float_as_int(limits<float>::min()); out[6] = __float_as_int(limits<float>::epsilon());
    out[7] = __float_as_int(limits<float>::infinity()); out[8] = __double2hiint(limits<double>::max()); out[9] = limits<double>::digits10;
    float nan = limits<float>::quiet_NaN(), x = in[0];
    out[10] = isnan(cuda::std::min(nan, x)) + 2 * isnan(cuda::std::min(x, nan)) + 4 * isnan(min(nan, x));
    out[11] = cuda::std::max({in[0], in[4], in[2]}); out[12] = cuda::std::min<long>(-in[1], 4u);
    out[13] = cuda::std::max(Item{in[0], 1}, Item{3, 2}).id * 10 + cuda::std::min(Item{in[0], 1}, Item{3, 2}).id;
    out[14] = cuda::std::min(in[0], in[2], cuda::std::greater<int>());
    out[15] = cuda::std::clamp(in[7], 0, 9); out[16] = 10 * cuda::std::clamp(-x, -1.5f, 1.5f); out[17] = cuda::std::plus<>()(in[0], 0.75) * 4;
}
