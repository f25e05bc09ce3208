#define STRIDE 1

__global__ void pick(float* out) {
  __shared__ float table[1024];
  int t = threadIdx.x;
  for (int i = t; i < 1024; i += 32)
    table[i] = i;
  __syncthreads();
  out[t] = table[t * STRIDE];
}
