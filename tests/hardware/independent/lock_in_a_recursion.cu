__device__ int descend(int depth, int* lock, volatile int* total) {
    int kept[2] = {depth * 3, (int)threadIdx.x};
    if (depth == 0) return 1;
    int below = descend(depth - 1, lock, total);
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
    *total = *total + below;
    __threadfence();
    atomicExch(lock, 0);
    return below + kept[depth % 2] + (depth > 2 ? descend(depth - 3, lock, total) : 0);
}

__global__ void lock_in_a_recursion(int* lock, volatile int* total, int* out) {
    out[threadIdx.x] = descend(threadIdx.x % 5, lock, total);
}
