// A product of matrices of 512 by 128 and 128 by 512. A thread makes T by T elements.
#define N 512
#define K 128
template <int T> __device__ void product(const float* a, const float* b, float* c) {
    __shared__ float left[16 * T][16], right[16][16 * T];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 16 * T, column = blockIdx.x * 16 * T;
    float sums[T][T] = {};
    for (int first = 0; first < K; first += 16) {
        for (int i = 0; i < T; i++) {
            left[ty + 16 * i][tx] = a[(row + ty + 16 * i) * K + first + tx];
            right[ty][tx + 16 * i] = b[(first + ty) * N + column + tx + 16 * i];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < 16; k++)
            for (int i = 0; i < T; i++)
                for (int j = 0; j < T; j++) sums[i][j] += left[ty + 16 * i][k] * right[k][tx + 16 * j];
        __syncthreads();
    }
    for (int i = 0; i < T; i++)
        for (int j = 0; j < T; j++) c[(row + ty + 16 * i) * N + column + tx + 16 * j] = sums[i][j];
}
__global__ void one_each(const float* a, const float* b, float* c) { product<1>(a, b, c); }
__global__ void four_each(const float* a, const float* b, float* c) { product<2>(a, b, c); }
__global__ void sixteen_each(const float* a, const float* b, float* c) { product<4>(a, b, c); }
__global__ void untiled(const float* a, const float* b, float* c) {
    int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < K; k++) sum += a[row * K + k] * b[k * N + column];
    c[row * N + column] = sum;
}
__global__ void not_unrolled(const float* a, const float* b, float* c) {
    int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k < K; k++) sum += a[row * K + k] * b[k * N + column];
    c[row * N + column] = sum;
}
