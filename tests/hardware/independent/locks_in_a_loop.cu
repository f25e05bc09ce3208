struct Guard {
    int* lock;
    __device__ Guard(int* lock) : lock(lock) {
        while (true) {
            if (atomicCAS(lock, 0, 1) == 0) break;
        }
        __threadfence();
    }
    __device__ ~Guard() {
        __threadfence();
        atomicExch(lock, 0);
    }
};

__global__ void locks_in_a_loop(int* locks, volatile int* bins) {
    for (int i = 0;; i++) {
        if (i > threadIdx.x % 3) break;
        int bin = (threadIdx.x + i) % 4;
        Guard guard(&locks[bin]);
        if (threadIdx.x % 7 == 0) continue;
        bins[bin] = bins[bin] + threadIdx.x + i;
    }
}
