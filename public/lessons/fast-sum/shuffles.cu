#define ALL 0xffffffff

__global__ void shuffles(
    const float* in, float* out) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  int all = gridDim.x * blockDim.x;
  float v = 0;
  for (int k = 0; k < 8; k++)
    v += in[i + k * all];
  for (int gap = 16; gap > 0; gap /= 2)
    v += __shfl_down_sync(ALL, v, gap);
  if (threadIdx.x % 32 == 0)
    atomicAdd(&out[blockIdx.x], v);
}
