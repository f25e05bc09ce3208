#include <cstdio>

__global__ void report(int points, int games) {
  float mean = (float)points / games;
  printf("%d points a game\n", mean);
}

int main() {
  report<<<1, 1>>>(45, 4);
  cudaDeviceSynchronize();
}
