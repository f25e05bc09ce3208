__global__ void interleaved(
    const float* in, float* out) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * blockDim.x + t];
  for (int gap = 1; gap < blockDim.x;
       gap *= 2) {
    __syncthreads();
    if (t % (2 * gap) == 0)
      s[t] += s[t + gap];
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
