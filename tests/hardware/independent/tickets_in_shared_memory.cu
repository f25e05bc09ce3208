__global__ void tickets_in_shared_memory(int* out) {
    __shared__ int serving;
    __shared__ volatile int sum;
    if (threadIdx.x == 0) serving = sum = 0;
    __syncthreads();
    int mine = threadIdx.x * 7 % 48;
    while (*(volatile int*)&serving != mine) {}
    __threadfence_block();
    sum = sum * 3 % 1009 + threadIdx.x;
    out[threadIdx.x] = sum;
    __threadfence_block();
    atomicAdd(&serving, 1);
}
