#define VOTERS __activemask()

__global__ void count(int* flag, int* out) {
  int t = threadIdx.x;
  if (t < 3) {
    for (int tries = 0; tries < 3; tries++)
      if (atomicAdd(flag, 0) != 0) break;
  }
  int n = __popc(__ballot_sync(VOTERS, true));
  out[t] = n;
}
