__global__ void chain_of_sums(int* done, volatile int* sums) {
    int t = threadIdx.x, before = 0;
    if (t < 63) {
        while (((volatile int*)done)[t + 1] == 0) {}
        __threadfence();
        before = sums[t + 1];
    }
    sums[t] = before + t;
    __threadfence();
    atomicExch(&done[t], 1);
}
