__global__ void magnitude(const int* in,
    int* out, int n) {
  int first = blockIdx.x * blockDim.x
            + threadIdx.x;
  if (first < n)
    out[first] = abs(in[first]);
}
