// out_of_bounds: The allocation is given a count of elements, and the copy bytes.
#include <stdio.h>
#include <stdlib.h>

int main() {
  int *x, host[32];
  cudaMalloc(&x, 32);
  cudaMemcpy(host, x, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d\n", host[31]);
}
