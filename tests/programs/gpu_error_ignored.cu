// out_of_bounds: The program sees that its allocation fails, and uses the pointer all the same.
#include <stdio.h>

__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  int* x;
  if (cudaMalloc(&x, 1ul << 42) != cudaSuccess) puts("no memory");
  fill<<<1, 32>>>(x);
}
