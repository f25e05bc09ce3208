#define TILE 8

__global__ void product(const int* a,
    const int* b, int* out, int n) {
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * TILE + tx;
  int y = blockIdx.y * TILE + ty;
  int sum = 0;
  __shared__ int ta[TILE][TILE];
  __shared__ int tb[TILE][TILE];
  for (int at = 0; at < n; at += TILE) {
    ta[ty][tx] = y < n && at + tx < n
      ? a[y * n + at + tx] : 0;
    tb[ty][tx] = x < n && at + ty < n
      ? b[(at + ty) * n + x] : 0;
    __syncthreads(); // fetch, from `at`
    for (int k = 0; k < TILE; k++)
      sum += ta[ty][k] * tb[k][tx];
    __syncthreads(); // add, from `at`
  }
  if (x < n && y < n) out[y * n + x] = sum;
}
