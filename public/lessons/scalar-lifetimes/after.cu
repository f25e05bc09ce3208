__global__ void climb_on(int* out, int step) {
  int sum = 0;
  int i;
  for (i = 0; i < threadIdx.x; i++) {
    int term = i * step;
    sum += term;
  }
  out[threadIdx.x] = sum + i;
}
