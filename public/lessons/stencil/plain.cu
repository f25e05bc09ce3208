#define N 96
#define R 1
#define WIDE (2 * R + 1)

__global__ void plain(
    const float* in, float* out) {
  int x = blockIdx.x * 16 + threadIdx.x;
  int y = blockIdx.y * 16 + threadIdx.y;
  float sum = 0;
  for (int j = -R; j <= R; j++)
    for (int i = -R; i <= R; i++) {
      int u = x + i, v = y + j;
      if (u >= 0 && u < N &&
          v >= 0 && v < N)
        sum += in[v * N + u];
    }
  out[y * N + x] = sum / (WIDE * WIDE);
}
