// wrong_memory: The host has no address for a variable of the device.
#include <stdio.h>
#include <stdlib.h>

__device__ int table[32];
__global__ void fill(int* x) { x[threadIdx.x] = threadIdx.x; }

int main() {
  fill<<<1, 32>>>(table);
}
