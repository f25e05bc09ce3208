#define N 128

__global__ void interleaved(
    const int* in, int* out) {
  __shared__ int s[N];
  int t = threadIdx.x;
  s[t] = in[t];
  __syncthreads();
  for (int gap = 1; gap < N; gap *= 2) {
    if (t % (2 * gap) == 0) {
      s[t] += s[t + gap];
    }
    __syncthreads();
  }
  if (t == 0) out[0] = s[0];
}
