// Each finds the largest of 2,097,152 numbers, in one cell or a few.
#define N (1 << 21)
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void one_cell(const int* in, int* largest) { atomicMax(largest, in[INDEX]); }
__global__ void cells_by_lane(const int* in, int* largest) { atomicMax(&largest[threadIdx.x % 32 * 32], in[INDEX]); }
__global__ void first_thread_looks(const int* in, int* largest) {
    __shared__ int s[256];
    s[threadIdx.x] = in[INDEX];
    __syncthreads();
    if (threadIdx.x == 0) {
        int most = s[0];
        for (int k = 1; k < blockDim.x; k++) most = max(most, s[k]);
        atomicMax(largest, most);
    }
}
__global__ void many_each(const int* in, int* largest) {
    int most = 0;
    for (int i = INDEX; i < N; i += gridDim.x * blockDim.x) most = max(most, in[i]);
    for (int gap = 16; gap > 0; gap /= 2) most = max(most, __shfl_down_sync(0xffffffff, most, gap));
    if (threadIdx.x % 32 == 0) atomicMax(largest, most);
}
