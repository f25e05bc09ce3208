__global__ void reverse(int* data) {
  int t = threadIdx.x;
  int last = blockDim.x - 1;
  int* piece = data
             + blockIdx.x * blockDim.x;
  piece[t] = piece[last - t];
}
