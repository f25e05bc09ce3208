#define ALL 0xffffffff

__global__ void sum(const int* in, int* out,
    int n) {
  int t = threadIdx.x;
  unsigned some = __ballot_sync(ALL, t < n);
  if (t < n) {
    int v = in[t];
    for (int gap = 16; gap > 0; gap /= 2)
      v += __shfl_down_sync(some, v, gap);
    if (t == 0) *out = v;
  }
}
