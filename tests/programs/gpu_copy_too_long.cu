// out_of_bounds: The allocation is given a count of elements. Two copies and a kernel overrun it.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  int *x, host[32] = {0};
  cudaMalloc(&x, 32);
  cudaMemcpy(x, host, sizeof host, cudaMemcpyHostToDevice);
  fill<<<1, 32>>>(x);
  cudaMemcpy(host, x, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d\n", host[31]);
}
