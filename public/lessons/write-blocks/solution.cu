__global__ void scale(const int* in,
    int* out, int k, int n) {
  int before = blockIdx.x * blockDim.x;
  int i = before + threadIdx.x;
  if (i < n) out[i] = k * in[i];
}
