// Shared memory, L1, constant memory, shuffles, barriers and branches.
#include "chains.h"

#define ROUNDS _Pragma("unroll 8") for (int k = 0; k < rounds; k++)

__global__ void shared_loads(int* out, int rounds) {
    __shared__ volatile int cells[1024];
    int total = 0;
    ROUNDS total += cells[threadIdx.x];
    out[0] = total;
}

// The lanes are `stride` words apart, and all hit.
__global__ void l1_loads(const int* in, int* out, int stride, int rounds) {
    const int* own = in + threadIdx.x % 32 * stride;
    int total = 0;
    for (int k = 0; k < rounds; k += 8)
        for (int j = 0; j < 8; j++) total += own[(k & 8) * 32 + j * 32];
    out[0] = total;
}

__constant__ int table[1024];
__global__ void constant_loads(int* out, int stride, int rounds) {
    int total = 0, own = threadIdx.x % 32 * stride;
    for (int k = 0; k < rounds; k += 8)
        for (int j = 0; j < 8; j++) total += table[own + (k & 8) + j];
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

__global__ void constant_chase(int* out, int rounds) {
    int at = out[threadIdx.x];
    ROUNDS at = *(int*)((char*)table + at);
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
    report("turn_cycles", FULL(shared_loads, out, n));
    report("l1.in_order_cycles", FULL(l1_loads, in, out, 1, n));
    report("l1.one_bank_cycles", FULL(l1_loads, in, out, 32, n));
    report("lookup_cycles", FULL(l1_loads, in, out, 33, n) / 32);
    report("l1.stride_9_cycles", FULL(l1_loads, in, out, 9, n));
    report("l1.stride_257_cycles", FULL(l1_loads, in, out, 257, n));
    report("l1.stride_1025_cycles", FULL(l1_loads, in, out, 1025, n));
    report("constant_cycles", FULL(constant_loads, out, 1, n) / 32);
    report("constant.one_address_cycles", FULL(constant_loads, out, 0, n));
    report("constant.stride_16_cycles", FULL(constant_loads, out, 16, n) / 32);
    report("shared_atomic.apart_cycles", FULL(shared_atomics, out, 1, n));
    report("shared_atomic.four_cycles", FULL(shared_atomics, out, 4, n));
    report("shared_atomic.together_cycles", FULL(shared_atomics, out, 32, n));
    report("shared_float_atomic.apart_cycles", FULL(shared_atomics, floats, 1, n));
    report("shared_float_atomic.four_cycles", FULL(shared_atomics, floats, 4, n));
    report("shared_float_atomic.together_cycles", FULL(shared_atomics, floats, 32, n));
    report("shared_float_atomic.latency", LONE(shared_atomics, floats, 1, n));
    report("shared_float_atomic.together_latency", LONE(shared_atomics, floats, 32, n));
    report("barrier.cycles", FULL(barriers, n));
    report("barrier.latency", cycles_each(8192, [&](int n) { barriers<<<1, 256>>>(n); }));
    report("barrier.latency_1024", cycles_each(8192, [&](int n) { barriers<<<1, 1024>>>(n); }));
    report("shared_latency", LONE(shared_chase, in, n));
    report("constant_latency", LONE(constant_chase, in, n));
    report("jump.latency", LONE(jumps, floats, n));
    report("jump.cycles", FULL(jumps, floats, n));
    report("shuffle", cost_of<int>(1, [] __device__(int x, int, int y) { return __shfl_sync(~0u, x, y); }));
    report("vote", cost_of<int>(1, [] __device__(int x, int, int y) { return __ballot_sync(~0u, x > y); }));
    report("reduce", cost_of<int>(1, [] __device__(int x, int, int y) { return __reduce_add_sync(~0u, x ^ y); }));
    report("match", cost_of<int>(1, [] __device__(int x, int, int y) { return __match_any_sync(~0u, x); }));
}
