#define TILE 16

__global__ void transpose(const int* in,
    int* out, int width, int height) {
  int tx = threadIdx.x, ty = threadIdx.y;
  int left = blockIdx.x * TILE;
  int top = blockIdx.y * TILE;
  int x = left + tx, y = top + ty;
  if (x < width && y < height)
    out[y * width + x] = in[y * width + x];
}
