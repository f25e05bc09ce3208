__global__ void reverse(int* data) {
  int t = threadIdx.x;
  int last = blockDim.x - 1;
  int* piece = data
             + blockIdx.x * blockDim.x;
  __shared__ int s[256];
  s[t] = piece[t];
  __syncthreads();
  piece[t] = s[last - t];
}
