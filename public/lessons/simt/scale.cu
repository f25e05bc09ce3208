__global__ void scale(const int* in, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int x = in[i];
  out[i] = 3 * x + 1;
}
