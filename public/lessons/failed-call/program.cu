#include <cstdio>

__constant__ int weight[3];

__global__ void blend(int a, int b, int c) {
  printf("The mark is %d\n", (a * weight[0]
      + b * weight[1] + c * weight[2]) / 100);
}

int main() {
  int percent[3] = {20, 30, 50};
  cudaMemcpyToSymbol("weight", percent,
      sizeof percent);
  blend<<<1, 1>>>(60, 70, 90);
  cudaDeviceSynchronize();
}
