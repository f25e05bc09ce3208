// Each block sorts its own 256 keys.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define KEY (keys[INDEX] * 2654435761u >> 8)
__device__ void order(int* s, int low, int high) {
    if (s[low] > s[high]) { int held = s[low]; s[low] = s[high]; s[high] = held; }
}
__device__ void bitonic(int* s) {
    for (int size = 2; size <= blockDim.x; size *= 2)
        for (int gap = size / 2; gap > 0; gap /= 2) {
            __syncthreads();
            int t = threadIdx.x, other = t ^ gap;
            if (other > t) { if (t & size) order(s, other, t); else order(s, t, other); }
        }
    __syncthreads();
}
__global__ void bitonic_in_global(int* keys) { keys[INDEX] = KEY; bitonic(keys + blockIdx.x * 256); }
__global__ void bitonic_in_shared(int* keys) {
    __shared__ int s[256];
    s[threadIdx.x] = KEY;
    bitonic(s);
    keys[INDEX] = s[threadIdx.x];
}
__global__ void odd_and_even(int* keys) {
    __shared__ int s[256];
    int t = threadIdx.x;
    s[t] = KEY;
    for (int round = 0; round < 256; round++) {
        __syncthreads();
        if (t % 2 == round % 2 && t < 255) order(s, t, t + 1);
    }
    __syncthreads();
    keys[INDEX] = s[t];
}
__global__ void by_rank(int* keys) {
    __shared__ int s[256];
    int own = s[threadIdx.x] = KEY, rank = 0;
    __syncthreads();
    for (int j = 0; j < 256; j++) rank += s[j] < own;
    keys[blockIdx.x * 256 + rank] = own;
}
