__global__ void shuffles_in_cases(int* out) {
    int t = threadIdx.x, v;
    switch (t % 4) {
    case 0: v = __shfl_sync(0xffffffff, t + 100, (t + 5) % 32); break;
    case 1: v = -__shfl_sync(0xffffffff, t + 200, 31 - t); break;
    case 2: t += 64;
    default: v = __shfl_sync(0xffffffff, 7, t / 2, 16) + t;
    }
    out[threadIdx.x] = v;
}
