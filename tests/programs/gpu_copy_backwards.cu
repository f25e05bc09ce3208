// wrong_memory: The destination and the source are swapped, so the results never arrive.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  int *x, host[32];
  cudaMalloc(&x, sizeof host);
  fill<<<1, 32>>>(x);
  cudaMemcpy(x, host, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d\n", host[31]);
}
