__global__ void sides(const int* in,
    int* out) {
  int t = threadIdx.x;
  int i = t;
  if (i % 2 == 0) {
    doWork(4);
    out[i] = 2 * in[i];
  } else {
    doWork(7);
    out[i] = in[i] + 50;
  }
}
