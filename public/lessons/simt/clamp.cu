__global__ void clamp(const int* in, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int x = in[i];
  if (x > 50) {
    x = 50;
  }
  out[i] = x;
}
