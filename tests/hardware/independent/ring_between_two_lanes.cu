__global__ void ring_between_two_lanes(int* out) {
    __shared__ volatile int ring[4];
    __shared__ int head, tail;
    if (threadIdx.x == 0) head = tail = 0;
    __syncwarp();
    if (threadIdx.x == 3) {
        int hash = 0;
        for (int i = 0; i < 20; i++) {
            while (atomicAdd(&head, 0) == i) {}
            __threadfence_block();
            hash = (hash * 31 + ring[i % 4]) % 100003;
            __threadfence_block();
            atomicAdd(&tail, 1);
        }
        *out = hash;
    } else if (threadIdx.x == 20) {
        for (int i = 0; i < 20; i++) {
            while (i - atomicAdd(&tail, 0) == 4) {}
            __threadfence_block();
            ring[i % 4] = i * i + 1;
            __threadfence_block();
            atomicAdd(&head, 1);
        }
    }
}
