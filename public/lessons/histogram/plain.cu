#define N 1024

__global__ void plain(
    const int* in, int* bins) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  int all = gridDim.x * blockDim.x;
  for (; i < N; i += all) {
    int bin = in[i] / 4;
    bins[bin] = bins[bin] + 1;
  }
}
