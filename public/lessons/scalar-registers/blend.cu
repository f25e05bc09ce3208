__global__ void blend(int* out, int a, int b) {
  int t = threadIdx.x;
  int gap = b - a;
  int sum = 0;
  for (int k = 0; k < 4; k++) {
    int x = a + gap * k;
    sum += x * t;
  }
  out[t] = sum;
}
