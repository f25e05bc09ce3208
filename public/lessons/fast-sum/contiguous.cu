__global__ void contiguous(
    const float* in, float* out) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * blockDim.x + t];
  for (int gap = blockDim.x / 2; gap > 0;
       gap /= 2) {
    __syncthreads();
    if (t < gap)
      s[t] += s[t + gap];
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
