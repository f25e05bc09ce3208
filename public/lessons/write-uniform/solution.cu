__global__ void sides(const int* in,
    int* out) {
  int t = threadIdx.x;
  int middle = blockDim.x / 2;
  int i = t < middle ? 2 * t
        : 2 * (t - middle) + 1;
  if (i % 2 == 0) {
    doWork(4);
    out[i] = 2 * in[i];
  } else {
    doWork(7);
    out[i] = in[i] + 50;
  }
}
