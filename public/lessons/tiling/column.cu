#define N 64

__global__ void down_a_column(
    const float* a, const float* b,
    float* c) {
  int row = blockIdx.x * 16 + threadIdx.x;
  int col = blockIdx.y * 16 + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < N; k++)
    sum += a[row * N + k] * b[k * N + col];
  c[row * N + col] = sum;
}
