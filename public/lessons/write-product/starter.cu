#define TILE 8

__global__ void product(const int* a,
    const int* b, int* out, int n) {
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * TILE + tx;
  int y = blockIdx.y * TILE + ty;
  int sum = 0;
  if (x >= n || y >= n) return;
  for (int k = 0; k < n; k++)
    sum += a[y * n + k] * b[k * n + x];
  out[y * n + x] = sum;
}
