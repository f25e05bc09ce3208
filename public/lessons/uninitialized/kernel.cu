__global__ void warmest(const int* night,
    int* out, int n) {
  __shared__ int s[32];
  int t = threadIdx.x;
  if (t < n) s[t] = night[t];
  for (int gap = 16; gap > 0; gap /= 2) {
    __syncthreads();
    if (t < gap) s[t] = max(s[t], s[t + gap]);
  }
  if (t == 0) *out = s[0];
}
