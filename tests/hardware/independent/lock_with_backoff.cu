__global__ void lock_with_backoff(int* lock, volatile int* total) {
    for (int delay = 1; atomicCAS(lock, 0, 1) != 0; delay = min(2 * delay, 32)) {
        long long start = clock64();
        while (clock64() - start < delay + threadIdx.x % 4) {}
        __nanosleep(delay);
    }
    __threadfence();
    *total = *total + threadIdx.x * threadIdx.x;
    __threadfence();
    atomicExch(lock, 0);
}
