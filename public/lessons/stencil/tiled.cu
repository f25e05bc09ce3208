#define N 96
#define R 1
#define WIDE (2 * R + 1)
#define T (16 + 2 * R)

__global__ void tiled(
    const float* in, float* out) {
  __shared__ float tile[T][T];
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * 16;
  int y = blockIdx.y * 16;
  for (int k = ty * 16 + tx; k < T * T;
       k += 256) {
    int u = x + k % T - R;
    int v = y + k / T - R;
    float pixel = 0;
    if (u >= 0 && u < N &&
        v >= 0 && v < N)
      pixel = in[v * N + u];
    tile[k / T][k % T] = pixel;
  }
  __syncthreads(); // fill the tile
  float sum = 0;
  for (int j = 0; j < WIDE; j++)
    for (int i = 0; i < WIDE; i++)
      sum += tile[ty + j][tx + i];
  out[(y + ty) * N + x + tx] =
      sum / (WIDE * WIDE);
}
