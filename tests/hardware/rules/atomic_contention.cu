// Many threads on atomics of block and device scope.
#include <cuda/atomic>
__device__ cuda::atomic<unsigned, cuda::thread_scope_device> arrived{0};
__global__ void atomic_contention(const int* in, int* out) {
    __shared__ cuda::atomic<int, cuda::thread_scope_block> local;
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) local.store(0);
    __syncthreads();
    local.fetch_add(t, cuda::memory_order_relaxed);
    cuda::atomic_ref<int, cuda::thread_scope_device>(out[in[t % 8] % 4]).fetch_add(1, cuda::memory_order_relaxed);
    cuda::atomic_ref<int, cuda::thread_scope_device> most(out[4]), sum(out[5]);
    most.fetch_max(t * 37 % 101);
    int seen = sum.load(cuda::memory_order_relaxed);
    while (!sum.compare_exchange_weak(seen, seen + t * t)) {}
    __syncthreads();
    if (threadIdx.x == 0) {
        out[6 + blockIdx.x] = local;
        if (arrived.fetch_add(1, cuda::memory_order_acq_rel) == gridDim.x - 1) out[8] = out[6] + out[7];
    }
}
