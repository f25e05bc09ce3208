__global__ void consumers_come_first(int* ready, volatile int* data, int* out) {
    int t = threadIdx.x;
    if (t < 16) {
        while (atomicAdd(&ready[t], 0) == 0) {}
        __threadfence();
        out[t] = 2 * data[t];
    } else {
        data[31 - t] = t * t;
        __threadfence();
        atomicExch(&ready[31 - t], 1);
    }
}
