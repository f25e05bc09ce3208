// Each sums the columns of a matrix of 1,024 by 2,048.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define W 2048
#define H 1024
__global__ void a_column_each(const float* a, float* sums) {
    float sum = 0;
    for (int y = 0; y < H; y++) sum += a[y * W + INDEX];
    sums[INDEX] = sum;
}
__global__ void a_block_each(const float* a, float* sums) {
    __shared__ float total;
    if (threadIdx.x == 0) total = 0;
    __syncthreads();
    float sum = 0;
    for (int y = threadIdx.x; y < H; y += blockDim.x) sum += a[y * W + blockIdx.x];
    atomicAdd(&total, sum);
    __syncthreads();
    if (threadIdx.x == 0) sums[blockIdx.x] = total;
}
__global__ void in_strips(const float* a, float* sums) {
    float sum = 0;
    for (int y = 0; y < 16; y++) sum += a[(blockIdx.y * 16 + y) * W + INDEX];
    atomicAdd(&sums[INDEX], sum);
}
__global__ void an_atomic_each(const float* a, float* sums) { atomicAdd(&sums[INDEX], a[blockIdx.y * W + INDEX]); }
