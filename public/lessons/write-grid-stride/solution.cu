__global__ void magnitude(const int* in,
    int* out, int n) {
  int first = blockIdx.x * blockDim.x
            + threadIdx.x;
  int stride = gridDim.x * blockDim.x;
  for (int i = first; i < n; i += stride)
    out[i] = abs(in[i]);
}
