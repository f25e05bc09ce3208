#include <stdio.h>
#define SAY(call) printf("%s: %s\n", #call, cudaGetErrorName(call))
#define LAUNCH(...) (__VA_ARGS__, printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(cudaGetLastError())))

__global__ void k(int* x) { x[threadIdx.x] = 1; }
__global__ void __launch_bounds__(64) b(int* x) { x[0] = 1; }
__global__ void d(int* x) {
  extern __shared__ int s[];
  s[0] = 1;
  x[0] = s[threadIdx.x];
}

int main() {
  int* x;
  cudaMalloc(&x, 256);
  LAUNCH(b<<<1, 128>>>(x));
  LAUNCH(k<<<1, dim3(1, 1, 65)>>>(x));
  LAUNCH(k<<<dim3(1, 65536), 1>>>(x));
  LAUNCH(k<<<1, 0>>>(x));
  LAUNCH(d<<<1, 1, 49153>>>(x));
  LAUNCH(d<<<1, 1, 49152>>>(x));
  SAY(cudaFuncSetAttribute(d, cudaFuncAttributeMaxDynamicSharedMemorySize, 232449));
  SAY(cudaFuncSetAttribute(d, cudaFuncAttributeMaxDynamicSharedMemorySize, 100));
  cudaGetLastError();
  LAUNCH(d<<<1, 1, 200>>>(x));
}
