__global__ void average(const int* mark,
    int* out) {
  int t = threadIdx.x;
  int total = 0, count = 0;
  for (int k = 4 * t; k < 4 * t + 4; k++) {
    if (mark[k] < 0) continue;
    total += mark[k];
    count++;
  }
  out[t] = total / count;
}
