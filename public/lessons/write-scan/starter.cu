__global__ void scan(const int* in,
    int* out) {
  __shared__ int s[256];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  s[t] = in[i];
  __syncthreads();
  // Turn s into its running totals.

  out[i] = s[t];
}
