__constant__ int weight[7];

__global__ void smooth(const int* in,
    int* out, int n) {
  int t = threadIdx.x;
  int first = blockIdx.x * blockDim.x;
  __shared__ int tile[256 + 6];
  int size = blockDim.x;
  for (int k = t; k < size + 6; k += size) {
    int j = first + k - 3;
    tile[k] = j >= 0 && j < n ? in[j] : 0;
  }
  __syncthreads(); // copy
  if (first + t >= n) return;
  int sum = 0;
  for (int k = 0; k < 7; k++)
    sum += weight[k] * tile[t + k];
  out[first + t] = sum;
}
