__global__ void roots(const int* in, int* out) {
  int x = in[threadIdx.x];
  int low = 0, high = 100;
  while (low < high) {
    int middle = (low + high) / 2;
    if (middle * middle <= x) low = middle;
    else high = middle - 1;
  }
  out[threadIdx.x] = low;
}
