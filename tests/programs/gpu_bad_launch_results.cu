// bad_launch: What the kernel would have written is no second finding.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  int *x, host[32];
  cudaMalloc(&x, sizeof host);
  fill<<<dim3(1, 70000), 32>>>(x);
  cudaMemcpy(host, x, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d\n", host[31]);
}
