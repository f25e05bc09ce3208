__global__ void lock_and_then_together(int* lock, volatile int* total, int* out) {
    if (threadIdx.x % 3 != 0) {
        while (atomicCAS(lock, 0, 1) != 0) {}
        __threadfence();
        *total = *total + 1;
        __threadfence();
        atomicExch(lock, 0);
    }
    int sum = threadIdx.x;
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_xor_sync(0xffffffff, sum, gap);
    int odd = __syncthreads_count(threadIdx.x % 2);
    out[threadIdx.x] = sum + 10000 * odd + 1000000 * *total;
}
