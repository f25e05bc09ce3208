__global__ void add(const int* a,
    const int* b, int* out) {
  int i = threadIdx.x;
  out[i] = a[i] + b[i];
}
