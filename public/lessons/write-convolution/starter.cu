__constant__ int weight[7];

__global__ void smooth(const int* in,
    int* out, int n) {
  int t = threadIdx.x;
  int first = blockIdx.x * blockDim.x;
  if (first + t >= n) return;
  int sum = 0;
  for (int k = 0; k < 7; k++) {
    int j = first + t + k - 3;
    if (j >= 0 && j < n)
      sum += weight[k] * in[j];
  }
  out[first + t] = sum;
}
