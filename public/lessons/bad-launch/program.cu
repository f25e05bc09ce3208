#include <cstdio>

__global__ void digits(int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i * i % 10;
}

int main() {
  int n = 2000, sum = 0, *out;
  cudaMallocManaged(&out, n * sizeof(int));
  cudaMemset(out, 0, n * sizeof(int));
  digits<<<1, n>>>(out, n);
  cudaDeviceSynchronize();
  for (int i = 0; i < n; i++) sum += out[i];
  printf("The last digits add up to %d\n", sum);
  cudaFree(out);
}
