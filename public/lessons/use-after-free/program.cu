#include <cstdio>

__global__ void square(int* out) {
  out[threadIdx.x] = threadIdx.x * threadIdx.x;
}

int* squares(int n) {
  int* table;
  cudaMalloc(&table, n * sizeof(int));
  square<<<1, n>>>(table);
  cudaFree(table);
  return table;
}

int main() {
  int last = 0, *table = squares(32);
  cudaMemcpy(&last, table + 31, sizeof last,
      cudaMemcpyDeviceToHost);
  printf("The last square is %d\n", last);
}
