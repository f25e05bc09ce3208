// uninitialized: A member of the argument was never set.
#include <stdio.h>
#include <stdlib.h>

struct View { int* data; int width; };
__global__ void fill(View v) {
  if (threadIdx.x < v.width) v.data[threadIdx.x] = 1;
}

int main() {
  View view;
  cudaMalloc(&view.data, 128);
  fill<<<1, 32>>>(view);
}
