__global__ void lock_that_counts_tries(int* lock, volatile int* total, int* out) {
    unsigned tries = 1;
    while (atomicCAS(lock, 0, 1) != 0) tries++;
    __threadfence();
    *total = *total + 3;
    __threadfence();
    atomicExch(lock, 0);
    out[threadIdx.x] = tries > 0;
}
