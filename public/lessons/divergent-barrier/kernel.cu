__global__ void sum(const int* in, int* out) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[t] = in[t];
  __syncthreads();
  for (int gap = 32; gap > 0; gap /= 2) {
    if (t < gap) {
      s[t] += s[t + gap];
      __syncthreads();
    }
  }
  if (t == 0) *out = s[0];
}
