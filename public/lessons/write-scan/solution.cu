__global__ void scan(const int* in,
    int* out) {
  __shared__ int s[256];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  s[t] = in[i];
  __syncthreads();
  for (int d = 1; d < blockDim.x; d *= 2) {
    int left = t >= d ? s[t - d] : 0;
    __syncthreads(); // read, `d` back
    s[t] += left;
    __syncthreads(); // add, `d` back
  }
  out[i] = s[t];
}
