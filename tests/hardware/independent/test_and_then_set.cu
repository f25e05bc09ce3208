__global__ void test_and_then_set(int* lock, volatile int* total) {
    do {
        while (*(volatile int*)lock != 0) {}
    } while (atomicExch(lock, 1) != 0);
    __threadfence();
    *total = *total + (threadIdx.x ^ 5);
    __threadfence();
    atomicExch(lock, 0);
}
