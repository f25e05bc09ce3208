__device__ void take(int* lock) {
    for (;;)
        if (atomicCAS(lock, 0, 1) == 0) return;
}

__global__ void two_locks_in_order(int* locks, volatile int* balance) {
    int from = threadIdx.x % 8, to = (from + 1 + threadIdx.x / 8) % 8;
    take(&locks[min(from, to)]);
    take(&locks[max(from, to)]);
    __threadfence();
    balance[from] = balance[from] - threadIdx.x;
    balance[to] = balance[to] + threadIdx.x;
    __threadfence();
    atomicExch(&locks[from], 0);
    atomicExch(&locks[to], 0);
}
