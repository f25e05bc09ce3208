#include <cuda/atomic>

__global__ void lock_by_atomic_ref(int* lock, int* total) {
    cuda::atomic_ref<int, cuda::thread_scope_device> flag(*lock);
    int expected = 0;
    while (!flag.compare_exchange_weak(expected, 1, cuda::memory_order_acquire)) expected = 0;
    *total += threadIdx.x;
    flag.store(0, cuda::memory_order_release);
}
