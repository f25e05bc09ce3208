#define ALL 0xffffffff

__global__ void rank(const int* mark,
    int* out, int least) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  bool passed = mark[i] >= least;
  unsigned votes =
    __ballot_sync(ALL, passed);
  int lane = threadIdx.x % 32;
  unsigned below = (1u << lane) - 1;
  out[i] = __popc(votes & below);
}
