__global__ void lock_by_goto(int* lock, volatile int* total) {
    if (threadIdx.x % 5 == 4) return;
again:
    if (atomicOr(lock, 1) != 0) goto again;
    __threadfence();
    *total = *total + threadIdx.x;
    __threadfence();
    atomicAnd(lock, 0);
}
