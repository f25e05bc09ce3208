#define BLOCK 256

__global__ void scan(const int* a, int* out) {
    __shared__ int s[BLOCK];
    int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
    s[t] = a[i];
    for (int gap = 1; gap < BLOCK; gap *= 2) {
        __syncthreads();
        int before = t >= gap ? s[t - gap] : 0;
        __syncthreads();
        s[t] += before;
    }
    out[i] = s[t];
}
