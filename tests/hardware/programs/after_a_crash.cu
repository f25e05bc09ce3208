#include <stdio.h>
#define SAY(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void k(int* x) {
  printf("before\n");
  x[0] = 1;
}

int main() {
  int *x, *y, h;
  cudaMalloc(&x, 64);
  k<<<1, 1>>>(0);
  SAY(cudaDeviceSynchronize());
  SAY(cudaGetLastError());
  SAY(cudaGetLastError());
  SAY(cudaMalloc(&y, 4));
  SAY(cudaGetDeviceCount(&h));
  SAY(cudaGetDevice(&h));
  SAY(cudaSetDevice(0));
  SAY(cudaFree(x));
  SAY(cudaDeviceReset());
}
