// A matrix of 2,048 by 1,024, times a vector.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define ROWS 2048
#define COLUMNS 1024
__global__ void a_row_each(const float* a, const float* x, float* y) {
    float sum = 0;
    for (int k = 0; k < COLUMNS; k++) sum += a[INDEX * COLUMNS + k] * x[k];
    y[INDEX] = sum;
}
__global__ void transposed(const float* a, const float* x, float* y) {
    int row = INDEX;
    float sum = 0;
    for (int k = 0; k < COLUMNS; k++) sum += a[k * ROWS + row] * x[k];
    y[row] = sum;
}
__global__ void summed_in_memory(const float* a, const float* x, float* y) {
    int row = INDEX;
    for (int k = 0; k < COLUMNS; k++) y[row] += a[k * ROWS + row] * x[k];
}
__global__ void summed_with_restrict(const float* __restrict__ a, const float* __restrict__ x, float* __restrict__ y) {
    int row = INDEX;
    for (int k = 0; k < COLUMNS; k++) y[row] += a[k * ROWS + row] * x[k];
}
__global__ void a_warp_each(const float* a, const float* x, float* y) {
    int row = INDEX / 32, lane = threadIdx.x % 32;
    float sum = 0;
    for (int k = lane; k < COLUMNS; k += 32) sum += a[row * COLUMNS + k] * x[k];
    for (int gap = 16; gap > 0; gap >>= 1) sum += __shfl_down_sync(0xffffffff, sum, gap);
    if (lane == 0) y[row] = sum;
}
__global__ void an_atomic_each(const float* a, const float* x, float* y) {
    int i = INDEX;
    atomicAdd(&y[i / COLUMNS], a[i] * x[i % COLUMNS]);
}
