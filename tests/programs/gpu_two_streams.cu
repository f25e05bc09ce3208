// unsynchronized: A non-blocking stream does not wait for the default one.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  int *x, host[32];
  cudaMalloc(&x, sizeof host);
  fill<<<1, 32>>>(x);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMemcpyAsync(host, x, sizeof host, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
}
