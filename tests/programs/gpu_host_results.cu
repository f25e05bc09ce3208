// wrong_memory: The kernel cannot write the host's array, which so stays unset.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  int x[32];
  fill<<<1, 32>>>(x);
  cudaDeviceSynchronize();
  printf("%d\n", x[31]);
}
