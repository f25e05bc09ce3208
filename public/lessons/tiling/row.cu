#define N 64

__global__ void along_a_row(
    const float* a, const float* b,
    float* c) {
  int col = blockIdx.x * 16 + threadIdx.x;
  int row = blockIdx.y * 16 + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < N; k++)
    sum += a[row * N + k] * b[k * N + col];
  c[row * N + col] = sum;
}
