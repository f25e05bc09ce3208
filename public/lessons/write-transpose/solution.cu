#define TILE 16

__global__ void transpose(const int* in,
    int* out, int width, int height) {
  int tx = threadIdx.x, ty = threadIdx.y;
  int left = blockIdx.x * TILE;
  int top = blockIdx.y * TILE;
  int x = left + tx, y = top + ty;
  __shared__ int tile[TILE][TILE + 1];
  if (x < width && y < height)
    tile[ty][tx] = in[y * width + x];
  __syncthreads(); // read
  x = top + tx;
  y = left + ty;
  if (x < height && y < width)
    out[y * height + x] = tile[tx][ty];
}
