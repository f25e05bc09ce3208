__global__ void histogram(const int* in,
    int* out, int n) {
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  if (i < n) out[in[i]]++;
}
