#include <stdio.h>
#include <unistd.h>
#define TRY(...) hi<<<1, 1>>>(n++); __VA_ARGS__; puts(#__VA_ARGS__); cudaDeviceSynchronize()

__global__ void hi(int i) { printf("device %d\n", i); }
__global__ void quiet() {}

int main() {
  int *x, *y, *pin, h = 0, n = 0;
  cudaMalloc(&x, 4);
  cudaMalloc(&y, 4);
  cudaMallocHost(&pin, 4);
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaEvent_t e;
  cudaEventCreate(&e);
  TRY(cudaMemcpy(&h, x, 4, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy(x, &h, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(x, y, 4, cudaMemcpyDeviceToDevice));
  TRY(cudaMemset(x, 0, 4));
  TRY(cudaMemcpyAsync(&h, x, 4, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpyAsync(x, &h, 4, cudaMemcpyHostToDevice));
  TRY(cudaFree(y));
  TRY(cudaFreeHost(pin));
  TRY(cudaMalloc(&y, 4));
  TRY(cudaFree(0));
  TRY(usleep(100000));
  TRY(usleep(100000); quiet<<<1, 1>>>());
  TRY(quiet<<<1, 1>>>());
  TRY(cudaEventRecord(e); cudaEventSynchronize(e));
  TRY(cudaStreamSynchronize(s));
  TRY(cudaStreamSynchronize(0));
  TRY(while(cudaStreamQuery(0)));
}
