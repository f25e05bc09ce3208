#define ALL 0xffffffff

__global__ void dot(const float* a,
    const float* b, float* out, int n) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  float v = i < n ? a[i] * b[i] : 0.0f;
  for (int gap = 16; gap > 0; gap /= 2)
    v += __shfl_down_sync(ALL, v, gap);
  if (i % 32 == 0) atomicAdd(out, v);
}
