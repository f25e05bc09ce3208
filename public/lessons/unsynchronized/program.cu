#include <cstdio>

__global__ void count(int* total) {
  if (threadIdx.x % 3 == 0) atomicAdd(total, 1);
}

int main() {
  int* total;
  cudaMallocManaged(&total, sizeof(int));
  *total = 0;
  count<<<1, 64>>>(total);
  printf("%d multiples of 3\n", *total);
  cudaFree(total);
}
