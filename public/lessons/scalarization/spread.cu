__global__ void relay(int* out, int n) {
  int a = 0, b = 0, c = 0, d = 0;
  for (int k = 0; k < n; k++) {
    d = d + k;
    c = b;
    b = a;
    a = threadIdx.x;
  }
  out[threadIdx.x] = c + d;
}
