#include <cstdio>
#define STREAMS 1
#define CHUNKS 4
#define WORK 2900
const int N = 65536;  // in a chunk
const int BYTES = N * sizeof(int);

__global__ void twice(int* x) {
  int i = blockIdx.x * 256 + threadIdx.x;
  doWork(WORK);
  x[i] *= 2;
}

int main() {
  int *host, *data;
  cudaMallocHost(&host, CHUNKS * BYTES);
  cudaMalloc(&data, CHUNKS * BYTES);
  for (int i = 0; i < CHUNKS * N; i++)
    host[i] = i;
  cudaStream_t streams[STREAMS];
  for (auto& s : streams)
    cudaStreamCreate(&s);

  for (int c = 0; c < CHUNKS; c++) {
    cudaStream_t s = streams[c % STREAMS];
    int* h = host + c * N;
    int* d = data + c * N;
    cudaMemcpyAsync(d, h, BYTES,
        cudaMemcpyHostToDevice, s);
    twice<<<N / 256, 256, 0, s>>>(d);
    cudaMemcpyAsync(h, d, BYTES,
        cudaMemcpyDeviceToHost, s);
  }
  cudaDeviceSynchronize();

  long long sum = 0;
  for (int i = 0; i < CHUNKS * N; i++)
    sum += host[i];
  printf("%lld\n", sum);
  for (auto& s : streams)
    cudaStreamDestroy(s);
  cudaFree(data);
  cudaFreeHost(host);
}
