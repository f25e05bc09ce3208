__global__ void mirror(const int* in,
    int* out, int width, int height) {
  int x = threadIdx.x;
  int y = threadIdx.y;
  // Write row y, column x of out.
}
