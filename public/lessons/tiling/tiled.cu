#define N 64

__global__ void tiled(
    const float* a, const float* b,
    float* c) {
  __shared__ float A[16][16], B[16][16];
  int tx = threadIdx.x, ty = threadIdx.y;
  int col = blockIdx.x * 16 + tx;
  int row = blockIdx.y * 16 + ty;
  float sum = 0;
  for (int t = 0; t < N; t += 16) {
    A[ty][tx] = a[row * N + t + tx];
    B[ty][tx] = b[(t + ty) * N + col];
    __syncthreads(); // load
    for (int k = 0; k < 16; k++)
      sum += A[ty][k] * B[k][tx];
    __syncthreads(); // multiply
  }
  c[row * N + col] = sum;
}
