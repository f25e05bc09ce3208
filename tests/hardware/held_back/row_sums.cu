// Each sums the rows of a matrix of 2,048 by 1,024 floats.
#define WIDTH 1024
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void a_thread_a_row(const float* m, float* sums) {
    int row = INDEX;
    float sum = 0;
    for (int c = 0; c < WIDTH; c++) sum += m[row * WIDTH + c];
    sums[row] = sum;
}
__global__ void a_warp_a_row(const float* m, float* sums) {
    int row = INDEX / 32, lane = threadIdx.x % 32;
    float sum = 0;
    for (int c = lane; c < WIDTH; c += 32) sum += m[row * WIDTH + c];
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_xor_sync(0xffffffff, sum, gap);
    if (lane == 0) sums[row] = sum;
}
__global__ void a_block_a_row(const float* m, float* sums) {
    __shared__ float part[256];
    int t = threadIdx.x;
    float sum = 0;
    for (int c = t; c < WIDTH; c += 256) sum += m[blockIdx.x * WIDTH + c];
    part[t] = sum;
    for (int gap = 128; gap > 0; gap /= 2) {
        __syncthreads();
        if (t < gap) part[t] += part[t + gap];
    }
    if (t == 0) sums[blockIdx.x] = part[0];
}
__global__ void an_atomic_each(const float* m, float* sums) { int i = INDEX; atomicAdd(&sums[i / WIDTH], m[i]); }
