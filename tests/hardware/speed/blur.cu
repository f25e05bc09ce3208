// Each blurs an image of 1,024 by 1,024 over 5 by 5 pixels.
#define N 1024
__device__ int inside(int v) { return min(max(v, 0), N - 1); }
__device__ float around(const float* in, int x, int y) {
    float sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++) sum += in[inside(y + dy) * N + inside(x + dx)];
    return sum * 0.04f;
}
__global__ void along_rows(const float* in, float* out) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    out[y * N + x] = around(in, x, y);
}
__global__ void down_columns(const float* in, float* out) {
    int y = blockIdx.x * 32 + threadIdx.x, x = blockIdx.y * 8 + threadIdx.y;
    out[y * N + x] = around(in, x, y);
}
__global__ void with_a_halo(const float* in, float* out) {
    __shared__ float tile[20][20];
    int tx = threadIdx.x, ty = threadIdx.y, x = blockIdx.x * 16, y = blockIdx.y * 16;
    for (int i = ty * 16 + tx; i < 400; i += 256) tile[i / 20][i % 20] = in[inside(y + i / 20 - 2) * N + inside(x + i % 20 - 2)];
    __syncthreads();
    float sum = 0;
    for (int dy = 0; dy < 5; dy++)
        for (int dx = 0; dx < 5; dx++) sum += tile[ty + dy][tx + dx];
    out[(y + ty) * N + x + tx] = sum * 0.04f;
}
__global__ void four_rows_each(const float* __restrict__ in, float* __restrict__ out) {
    int x = blockIdx.x * 32 + threadIdx.x, y = (blockIdx.y * 8 + threadIdx.y) * 4;
    for (int k = 0; k < 4; k++) out[(y + k) * N + x] = around(in, x, y + k);
}
