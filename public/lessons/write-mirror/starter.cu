__global__ void mirror(const int* in,
    int* out, int width, int height) {
  int x = threadIdx.x;
  int y = threadIdx.y;
  // Write the element in row y, column x.
}
