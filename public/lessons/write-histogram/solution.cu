__global__ void histogram(const int* in,
    int* out, int n) {
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  __shared__ int bins[32];
  if (t < 32) bins[t] = 0;
  __syncthreads(); // clear
  if (i < n) atomicAdd(&bins[in[i]], 1);
  __syncthreads(); // count
  if (t < 32) atomicAdd(&out[t], bins[t]);
}
