#define N 1024

__global__ void copies(
    const int* in, int* bins) {
  __shared__ int mine[64];
  int t = threadIdx.x;
  if (t < 64) mine[t] = 0;
  __syncthreads(); // clear
  int i = blockIdx.x * blockDim.x + t;
  int all = gridDim.x * blockDim.x;
  for (; i < N; i += all) {
    int bin = in[i] / 4;
    atomicAdd(&mine[bin], 1);
  }
  __syncthreads(); // count
  if (t < 64) atomicAdd(&bins[t], mine[t]);
}
