#define ALL 0xffffffff

__global__ void rank(const int* mark,
    int* out, int least) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  bool passed = mark[i] >= least;
  out[i] = passed;
}
