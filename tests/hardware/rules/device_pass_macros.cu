// A kernel is compiled in the device's pass, and attributes do not change its results.
__host__ __device__ inline int side() {
#ifdef __CUDA_ARCH__
    return __CUDA_ARCH__ >= 700 ? 1 : 2;
#else
    return 3;
#endif
}
[[nodiscard]] static __device__ __forceinline__ int first(const int* __restrict__ p) noexcept { return *p; }
extern "C" __device__ __noinline__ int second([[maybe_unused]] int unused, const int* p) { return p[1]; }
__global__ void device_pass_macros(const int* in, int* out) {
    int sum = 0;
#pragma unroll 4
    for (int i = 0; i < in[3]; i++)
        switch (i % 2) { case 0: sum += 10; [[fallthrough]]; default: sum++; }
    out[0] = side(); out[1] = first(in) * 10 + second(0, in); out[2] = sum; out[3] = __cplusplus; out[4] = sizeof(__func__);
}
