// failed_call: Nothing waits for the second event.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  int *x, host[32];
  cudaMalloc(&x, sizeof host);
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  fill<<<1, 32>>>(x);
  cudaEventRecord(stop);
  float ms;
  cudaEventElapsedTime(&ms, start, stop);
  printf("%f\n", ms);
}
