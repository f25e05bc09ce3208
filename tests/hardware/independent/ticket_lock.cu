__global__ void ticket_lock(int* next, int* serving, volatile int* total) {
    int ticket = atomicAdd(next, 1);
    while (atomicAdd(serving, 0) != ticket) {}
    __threadfence();
    *total = *total + threadIdx.x + 100 * blockIdx.x;
    __threadfence();
    atomicAdd(serving, 1);
}
