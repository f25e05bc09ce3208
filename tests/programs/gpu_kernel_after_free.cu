// use_after_free: A thousand launches use a freed buffer, on two lines.
#include <stdio.h>
#include <stdlib.h>

__global__ void step(int* x) {
  int old = x[0];
  x[1] = old + 1;
}

int main() {
  int *x, host[32];
  cudaMalloc(&x, sizeof host);
  cudaFree(x);
  for (int i = 0; i < 1000; i++) step<<<1, 1>>>(x);
}
