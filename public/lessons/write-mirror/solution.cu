__global__ void mirror(const int* in,
    int* out, int width, int height) {
  int x = threadIdx.x;
  int y = threadIdx.y;
  if (x < width && y < height) {
    int row = y * width;
    out[row + x] = in[row + width - 1 - x];
  }
}
