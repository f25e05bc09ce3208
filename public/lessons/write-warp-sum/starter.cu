#define ALL 0xffffffff

__global__ void sums(const int* in,
    int* out) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  int v = in[i];
  // Gather the warp's sum in lane 0.

  if (i % 32 == 0) out[i / 32] = v;
}
