__global__ void sides(int* out, int n) {
  int tx = threadIdx.x;
  int a = n + 1;
  if (tx % 2 == 0) {
    int b = 20;
    out[tx] = b;
  } else {
    out[tx] = a;
  }
}
