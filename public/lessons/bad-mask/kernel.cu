#define ALL 0xffffffff

__global__ void passes(const int* mark,
    int* out, int n) {
  int t = threadIdx.x;
  if (t < n) {
    bool passed = mark[t] >= 50;
    unsigned votes = __ballot_sync(ALL, passed);
    if (t == 0) *out = __popc(votes);
  }
}
