// unsynchronized: The pinned source is overwritten while it is being copied.
#include <stdio.h>
#include <stdlib.h>

int main() {
  int *x, *host;
  cudaMalloc(&x, 4);
  cudaMallocHost(&host, 4);
  *host = 1;
  cudaMemcpyAsync(x, host, 4, cudaMemcpyHostToDevice);
  *host = 2;
}
