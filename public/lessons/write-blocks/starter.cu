__global__ void scale(const int* in,
    int* out, int k, int n) {
  int i = threadIdx.x;
  if (i < n) out[i] = k * in[i];
}
