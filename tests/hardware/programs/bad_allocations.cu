#include <stdio.h>
#define SAY(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

int main() {
  int *x, *pin, h[64] = {0};
  cudaMalloc(&x, 256);
  cudaMallocHost(&pin, 256);
  void* p;
  SAY(cudaMalloc(&p, 0));
  SAY(cudaMallocHost(&p, 0));
  SAY(cudaMallocManaged(&p, 0));
  SAY(cudaMalloc(&p, 1ull<<42));
  SAY(cudaMalloc(&p, -4));
  SAY(cudaMalloc((void**)0, 4));
  SAY(cudaFree(h));
  SAY(cudaFree(x+1));
  SAY(cudaFree(pin));
  SAY(cudaFreeHost(x));
  SAY(cudaFreeHost(h));
  SAY(cudaFreeHost(0));
  SAY(cudaHostGetDevicePointer(&p, h, 0));
  SAY(cudaHostUnregister(h));
  SAY(cudaDeviceReset());
  SAY(cudaFree(x));
  SAY(cudaFreeHost(pin));
}
