__global__ void climb(int* out, int step) {
  int sum = 0;
  for (int i = 0; i < threadIdx.x; i++) {
    int term = i * step;
    sum += term;
  }
  out[threadIdx.x] = sum;
}
