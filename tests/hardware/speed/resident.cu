// Each adds 2,097,152 floats to others, with more or fewer warps at work.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define N (1 << 21)
#define EACH(i) for (int i = INDEX; i < N; i += gridDim.x * blockDim.x)
__global__ void full(const float* x, float* y) { EACH(i) y[i] += 2 * x[i]; }
__global__ void a_block_each(const float* x, float* y) { EACH(i) y[i] += 2 * x[i]; }
__global__ void a_warp_each(const float* x, float* y) { EACH(i) y[i] += 2 * x[i]; }
__global__ void eight_blocks(const float* x, float* y) { EACH(i) y[i] += 2 * x[i]; }
__global__ void eight_loads_at_once(const float* __restrict__ x, float* __restrict__ y) {
    for (int i = blockIdx.x * 256 + threadIdx.x; i < N; i += gridDim.x * 256) {
        float v[8];
        for (int k = 0; k < 8; k++) v[k] = y[i + 32 * k] + 2 * x[i + 32 * k];
        for (int k = 0; k < 8; k++) y[i + 32 * k] = v[k];
    }
}
__global__ void crowded_by_shared(const float* x, float* y) {
    __shared__ float s[12000];
    s[threadIdx.x] = x[INDEX];
    __syncthreads();
    y[INDEX] += 2 * s[threadIdx.x ^ 1];
}
