#include <stdio.h>

__global__ void add(int* x, int by) { x[2 * threadIdx.x] += by; }
__global__ void count(int* total) { atomicAdd(total, 1); }
void CUDART_CB triple(void* x) { *(int*)x *= 3; }

int main() {
  int* x;
  cudaMallocManaged(&x, 64 * sizeof(int));
  cudaMemset(x, 0, 64 * sizeof(int));
  cudaStream_t a, b, apart;
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);
  cudaStreamCreateWithPriority(&apart, cudaStreamNonBlocking, -9);
  cudaEvent_t done;
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);

  // Two streams and the host each have their own words.
  add<<<1, 8, 0, a>>>(x, 1);
  add<<<1, 8, 0, b>>>(x + 1, 2);
  x[16] = 7;
  // The default stream waits for both, and they for it.
  add<<<1, 8>>>(x, 10);
  add<<<1, 8, 0, b>>>(x, 100);
  cudaEventRecord(done, b);
  cudaStreamWaitEvent(apart, done);
  cudaLaunchHostFunc(apart, triple, x);
  add<<<1, 8, 0, apart>>>(x, 1000);
  while (cudaStreamQuery(apart) == cudaErrorNotReady) {}
  printf("%d %d %d %d\n", x[0], x[1], x[2], x[16]);

  count<<<2, 32, 0, a>>>(x + 20);
  count<<<2, 32, 0, b>>>(x + 20);
  cudaStreamSynchronize(0);
  int priority, *scratch, seen;
  cudaStreamGetPriority(apart, &priority);
  printf("%d %d\n", x[20], priority);

  cudaMallocAsync(&scratch, sizeof(int), a);
  cudaMemsetAsync(scratch, 0, sizeof(int), a);
  count<<<1, 5, 0, a>>>(scratch);
  cudaMemcpyAsync(&seen, scratch, sizeof seen, cudaMemcpyDeviceToHost, a);
  cudaFreeAsync(scratch, a);
  cudaStreamSynchronize(a);
  cudaSetDevice(3);
  printf("%d %s\n", seen, cudaGetErrorName(cudaGetLastError()));
}
