// failed_call: The size is negative, and the null pointer that comes of it is no second finding.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  int *x, host[32], n = -32;
  cudaMalloc(&x, n * sizeof(int));
  fill<<<1, 32>>>(x);
  cudaMemcpy(host, x, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d\n", host[31]);
}
