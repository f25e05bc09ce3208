#define N 128

__global__ void contiguous(
    const int* in, int* out) {
  __shared__ int s[N];
  int t = threadIdx.x;
  s[t] = in[t];
  __syncthreads();
  for (int gap = N / 2; gap > 0; gap /= 2) {
    if (t < gap) {
      s[t] += s[t + gap];
    }
    __syncthreads();
  }
  if (t == 0) out[0] = s[0];
}
