__global__ void lock_in_shared_memory(int* out) {
    __shared__ int lock;
    __shared__ volatile int total;
    if (threadIdx.x == 0) lock = total = 0;
    __syncthreads();
    while (atomicExch(&lock, 1) == 1) {}
    __threadfence_block();
    total = total + threadIdx.x * (blockIdx.x + 1);
    __threadfence_block();
    atomicExch(&lock, 0);
    __syncthreads();
    if (threadIdx.x == 0) out[blockIdx.x] = total;
}
