#define N 64
#define PADDING 0

__global__ void tiled(
    const float* in, float* out) {
  __shared__ float tile[32][32 + PADDING];
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * 32;
  int y = blockIdx.y * 32;
  for (int k = 0; k < 32; k += 8)
    tile[ty + k][tx] =
        in[(y + ty + k) * N + x + tx];
  __syncthreads(); // rows in
  for (int k = 0; k < 32; k += 8)
    out[(x + ty + k) * N + y + tx] =
        tile[tx][ty + k];
}
