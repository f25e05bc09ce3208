// Each sorts 1,024 runs of 256 numbers.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ int key(unsigned v) { return v * 2654435761u >> 1; }
__device__ void bitonic(int* s) {
    int t = threadIdx.x;
    for (int size = 2; size <= 256; size *= 2)
        for (int gap = size / 2; gap > 0; gap /= 2) {
            __syncthreads();
            int other = t ^ gap;
            if (other > t) {
                int a = s[t], b = s[other];
                if ((a > b) == ((t & size) == 0)) { s[t] = b; s[other] = a; }
            }
        }
    __syncthreads();
}
__global__ void bitonic_in_shared(const int* in, int* out) {
    __shared__ int s[256];
    s[threadIdx.x] = key(in[INDEX]);
    bitonic(s);
    out[INDEX] = s[threadIdx.x];
}
__global__ void bitonic_in_global(const int* in, int* out) {
    out[INDEX] = key(in[INDEX]);
    bitonic(out + blockIdx.x * 256);
}
__global__ void odd_and_even(const int* in, int* out) {
    __shared__ int s[256];
    int t = threadIdx.x;
    s[t] = key(in[INDEX]);
    for (int round = 0; round < 256; round++) {
        __syncthreads();
        int left = 2 * t + round % 2;
        if (left + 1 < 256 && s[left] > s[left + 1]) { int a = s[left]; s[left] = s[left + 1]; s[left + 1] = a; }
    }
    __syncthreads();
    out[INDEX] = s[t];
}
__global__ void by_rank(const int* in, int* out) {
    __shared__ int s[256];
    int own = key(in[INDEX]), rank = 0;
    s[threadIdx.x] = own;
    __syncthreads();
    for (int j = 0; j < 256; j++) rank += s[j] < own;
    out[blockIdx.x * 256 + rank] = own;
}
