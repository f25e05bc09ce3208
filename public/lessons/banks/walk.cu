#define STRIDE 1

// Each warp reads the table 64 times.
__global__ void walk(
    const float* in, float* out) {
  __shared__ float table[1024];
  int t = threadIdx.x;
  for (int i = t; i < 1024; i += blockDim.x)
    table[i] = in[i];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 64; k++) {
    unsigned i = t * STRIDE + k * 13;
    sum += table[i % 1024];
  }
  out[blockIdx.x * blockDim.x + t] = sum;
}
