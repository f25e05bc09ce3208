__global__ void blend(float* out, float a, float b) {
  int t = threadIdx.x;
  float gap = b - a;
  float sum = 0;
  for (int k = 0; k < 4; k++) {
    float x = a + gap * k;
    sum += x * t;
  }
  out[t] = sum;
}
