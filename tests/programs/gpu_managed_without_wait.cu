// unsynchronized: Two lines read what the kernel writes, and one wait would mend both.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  int* x;
  cudaMallocManaged(&x, 128);
  fill<<<1, 32>>>(x);
  printf("%d\n", x[0]);
  printf("%d\n", x[31]);
}
