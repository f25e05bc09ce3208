// race: Reading a neighbour's unset element too early is the race, and no more.
#include <stdio.h>
#include <stdlib.h>

__global__ void shift(int* x, int* y) {
  y[blockIdx.x] = x[1] + 1;
  x[blockIdx.x] = 5;
}

int main() {
  int *x, host[32];
  cudaMalloc(&x, sizeof host);
  shift<<<2, 1>>>(x, x + 8);
  cudaMemcpy(host, x, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d\n", host[8]);
}
