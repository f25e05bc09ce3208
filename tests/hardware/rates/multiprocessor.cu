// Arithmetic, shared memory, L1, constant memory, shuffles, barriers and branches.
#include "chains.h"

#define ROUNDS _Pragma("unroll 8") for (int k = 0; k < rounds; k++)

__global__ void shared_loads(int* out, int rounds) {
    __shared__ volatile int cells[1024];
    int total = 0;
    ROUNDS total += cells[threadIdx.x];
    out[0] = total;
}

// The lanes are `stride` words apart, and all hit. The compiler cannot see that `zero` is 0.
__global__ void l1_loads(const int* in, int* out, int stride, int zero, int rounds) {
    const int* own = in + threadIdx.x % 32 * stride;
    int total = 0;
    for (int k = 0; k < rounds; k += 8)
        for (int j = 0; j < 8; j++) total += own[(k & zero) + j * 32];
    out[0] = total;
}

__constant__ int table[1024];
__global__ void constant_loads(int* out, int zero, int rounds) {
    int total = 0, own = threadIdx.x % 32;
    for (int k = 0; k < rounds; k += 8)
        for (int j = 0; j < 8; j++) total += table[own + (k & zero) + j];
    out[0] = total;
}

// Each warp has cells of its own, and `sharing` of its lanes meet at each.
template <class T> __global__ void shared_atomics(T* out, int sharing, int rounds) {
    __shared__ T cells[256];
    T value = out[threadIdx.x] + 1;
    cells[threadIdx.x] = 0;
    __syncthreads();
    ROUNDS atomicAdd(&cells[threadIdx.x / sharing * sharing], value);
    out[256] = cells[0];
}

__global__ void barriers(int rounds) { ROUNDS __syncthreads(); }

__global__ void shared_chase(int* out, int rounds) {
    __shared__ int cells[32];
    cells[threadIdx.x] = out[0];
    __syncthreads();
    int at = 0;
    ROUNDS at = *(int*)((char*)cells + at);
    out[1] = at;
}

__global__ void jumps(float* out, int rounds) {
    float x = out[threadIdx.x];
#pragma unroll 1
    for (int k = 0; k < rounds; k++) x = x * x + 1;
    out[32] = x;
}

// With 64 warps on each multiprocessor, and with one warp alone.
#define FULL(kernel, ...) \
    cycles_each(1024, [&](int n) { kernel<<<MULTIPROCESSORS * 8, 256>>>(__VA_ARGS__); }) / 64
#define LONE(kernel, ...) cycles_each(8192, [&](int n) { kernel<<<1, 32>>>(__VA_ARGS__); })

int main() {
    int *in = zeros<int>(1 << 16), *out = zeros<int>(1024);
    float* floats = zeros<float>(1024);
    report("cycles_per_ns", cycles_per_ns());
    report("float.fma", cost_of<float, 8>(0, [] __device__(float x, float, float) { return x * x + 1; }));
    report("double.fma", cost_of<double, 8>(0, [] __device__(double x, double, double) { return x * x + 1; }));
    report("float.fast", cost_of<float, 8>(1, [] __device__(float x, float, float) { return __sinf(x); }));
    report("turn_cycles", FULL(shared_loads, out, n));
    report("l1.in_order_cycles", FULL(l1_loads, in, out, 1, 0, n));
    report("l1.one_bank_cycles", FULL(l1_loads, in, out, 32, 0, n));
    report("lookup_cycles", FULL(l1_loads, in, out, 33, 0, n) / 32);
    report("constant_cycles", FULL(constant_loads, out, 0, n) / 32);
    report("shared_atomic.apart_cycles", FULL(shared_atomics, out, 1, n));
    report("shared_atomic.together_cycles", FULL(shared_atomics, out, 32, n));
    report("shared_float_atomic_turns", FULL(shared_atomics, floats, 1, n));
    report("shared_float_atomic.together_cycles", FULL(shared_atomics, floats, 32, n));
    report("shared_float_atomic_latency", LONE(shared_atomics, floats, 1, n));
    report("shared_float_atomic.together_latency", LONE(shared_atomics, floats, 32, n));
    report("barrier.cycles", FULL(barriers, n));
    report("barrier.latency", cycles_each(8192, [&](int n) { barriers<<<1, 256>>>(n); }));
    report("shared_latency", LONE(shared_chase, in, n));
    report("jump.latency", LONE(jumps, floats, n));
    report("jump.cycles", FULL(jumps, floats, n));
    report("shuffle", cost_of<int>(1, [] __device__(int x, int, int y) { return __shfl_sync(~0u, x, y); }));
    report("vote", cost_of<int>(1, [] __device__(int x, int, int y) { return __ballot_sync(~0u, x > y); }));
    report("reduce", cost_of<int>(1, [] __device__(int x, int, int y) { return __reduce_add_sync(~0u, x ^ y); }));
}
