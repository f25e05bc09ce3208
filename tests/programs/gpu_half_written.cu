// uninitialized: The kernel writes half of what the host prints.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  int *x, host[32];
  cudaMalloc(&x, sizeof host);
  fill<<<1, 16>>>(x);
  cudaMemcpy(host, x, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d\n", host[31]);
}
