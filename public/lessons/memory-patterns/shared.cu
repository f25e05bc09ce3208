#define STRIDE 1

__global__ void pick(int* out) {
  __shared__ int table[1024];
  int t = threadIdx.x;
  for (int k = t; k < 1024; k += 32)
    table[k] = k;
  __syncthreads();
  out[t] = table[t * STRIDE];
}
