__global__ void semaphore_that_undoes(int* free_places, int* count) {
    if (threadIdx.x % 8 != 0) return;
    while (atomicSub(free_places, 1) <= 0) {
        atomicAdd(free_places, 1);
        while (atomicAdd(free_places, 0) <= 0) {}
    }
    atomicAdd(count, threadIdx.x + 1);
    atomicAdd(free_places, 1);
}
