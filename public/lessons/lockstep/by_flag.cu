__global__ void by_flag(
    const int* flags, float* ys) {
  int tx = threadIdx.x;
  int flag = flags[tx];
  float x, y = ys[tx];
  if (flag > 0) {
    x = expf(y);
    y = 2.3f * x;
  } else {
    x = sinf(y);
    y = 2.1f * x;
  }
  ys[tx] = y;
}
