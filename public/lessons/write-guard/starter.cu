__global__ void square(const int* in,
    int* out, int n) {
  int i = threadIdx.x;
  out[i] = in[i] * in[i];
}
