#define N 64

__global__ void plain(
    const float* in, float* out) {
  int x = blockIdx.x * 32 + threadIdx.x;
  int y = blockIdx.y * 32 + threadIdx.y;
  for (int k = 0; k < 32; k += 8)
    out[x * N + y + k] =
        in[(y + k) * N + x];
}
