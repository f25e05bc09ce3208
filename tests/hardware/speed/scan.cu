// Each block scans its own 512 integers.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define B 512
__global__ void by_doubling(const int* in, int* out) {
    __shared__ int s[B];
    int t = threadIdx.x;
    s[t] = in[INDEX];
    for (int gap = 1; gap < blockDim.x; gap *= 2) {
        __syncthreads();
        int left = t >= gap ? s[t - gap] : 0;
        __syncthreads();
        s[t] += left;
    }
    out[INDEX] = s[t];
}
__global__ void by_a_tree(const int* in, int* out) {
    __shared__ int s[B];
    int t = threadIdx.x, first = blockIdx.x * B;
    s[t] = in[first + t];
    s[t + B / 2] = in[first + t + B / 2];
    for (int gap = 1; gap < B; gap *= 2) {
        __syncthreads();
        int i = (t + 1) * 2 * gap - 1;
        if (i < B) s[i] += s[i - gap];
    }
    for (int gap = B / 4; gap > 0; gap /= 2) {
        __syncthreads();
        int i = (t + 1) * 2 * gap - 1;
        if (i + gap < B) s[i + gap] += s[i];
    }
    __syncthreads();
    out[first + t] = s[t];
    out[first + t + B / 2] = s[t + B / 2];
}
__device__ int in_warp(int v) {
    for (int gap = 1; gap < 32; gap *= 2) {
        int left = __shfl_up_sync(0xffffffff, v, gap);
        if (threadIdx.x % 32 >= gap) v += left;
    }
    return v;
}
__global__ void by_shuffles(const int* in, int* out) {
    __shared__ int sums[32];
    int t = threadIdx.x, v = in_warp(in[INDEX]);
    if (t % 32 == 31) sums[t / 32] = v;
    __syncthreads();
    if (t < 32) sums[t] = in_warp(t < B / 32 ? sums[t] : 0);
    __syncthreads();
    out[INDEX] = v + (t >= 32 ? sums[t / 32 - 1] : 0);
}
__global__ void by_one_thread(const int* in, int* out) {
    __shared__ int s[B];
    s[threadIdx.x] = in[INDEX];
    __syncthreads();
    if (threadIdx.x == 0)
        for (int i = 1; i < blockDim.x; i++) s[i] += s[i - 1];
    __syncthreads();
    out[INDEX] = s[threadIdx.x];
}
