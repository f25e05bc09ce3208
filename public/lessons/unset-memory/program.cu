#include <cstdio>

__global__ void add_up(int* total) {
  atomicAdd(total, threadIdx.x);
}

int main() {
  int sum, *total;
  cudaMalloc(&total, sizeof(int));
  add_up<<<1, 64>>>(total);
  cudaMemcpy(&sum, total, sizeof sum,
      cudaMemcpyDeviceToHost);
  printf("The sum is %d\n", sum);
  cudaFree(total);
}
