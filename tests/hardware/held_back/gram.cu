// Each multiplies a matrix of 256 by 256 by its own transpose.
#define N 256
__global__ void from_global(const float* a, float* c) {
    int column = blockIdx.x * 32 + threadIdx.x, row = blockIdx.y * 8 + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < N; k++) sum += a[row * N + k] * a[column * N + k];
    c[row * N + column] = sum;
}
template <int WIDTH> __device__ void by_tiles(const float* a, float* c) {
    __shared__ float left[32][WIDTH], right[32][WIDTH];
    int tx = threadIdx.x, ty = threadIdx.y;
    float sum = 0;
    for (int t = 0; t < N; t += 32) {
        left[ty][tx] = a[(blockIdx.y * 32 + ty) * N + t + tx];
        right[ty][tx] = a[(blockIdx.x * 32 + ty) * N + t + tx];
        __syncthreads();
        for (int k = 0; k < 32; k++) sum += left[ty][k] * right[tx][k];
        __syncthreads();
    }
    c[(blockIdx.y * 32 + ty) * N + blockIdx.x * 32 + tx] = sum;
}
__global__ void tiles(const float* a, float* c) { by_tiles<32>(a, c); }
__global__ void padded_tiles(const float* a, float* c) { by_tiles<33>(a, c); }
__global__ void four_by_four_each(const float* a, float* c) {
    int column = (blockIdx.x * 8 + threadIdx.x) * 4, row = (blockIdx.y * 8 + threadIdx.y) * 4;
    float sums[4][4] = {};
    for (int k = 0; k < N; k++)
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++) sums[i][j] += a[(row + i) * N + k] * a[(column + j) * N + k];
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) c[(row + i) * N + column + j] = sums[i][j];
}
