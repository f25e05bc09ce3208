#define ALL 0xffffffff

__global__ void sums(const int* in,
    int* out) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  int v = in[i];
  for (int gap = 16; gap > 0; gap /= 2)
    v += __shfl_down_sync(ALL, v, gap);
  if (i % 32 == 0) out[i / 32] = v;
}
