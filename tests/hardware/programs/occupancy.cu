#include <stdio.h>
#include <initializer_list>

__global__ void k(int* x) { x[threadIdx.x] = 1; }
__global__ void __launch_bounds__(64) b(int* x) { x[0] = 1; }

int main() {
  void* p;
  size_t pitch;
  for (size_t width : {1, 512, 513, 5000}) {
    cudaMallocPitch(&p, &pitch, width, 3);
    printf("pitch %zu %zu\n", width, pitch);
  }
  int grid, block;
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, k);
  printf("occ %d %d\n", grid, block);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, k, 0, 200);
  printf("occ %d %d\n", grid, block);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, b);
  printf("occ %d %d\n", grid, block);
  for (int threads : {0, 1, 96, 200, 1024, 1025})
    for (int shared : {0, 10000, 49153}) {
      int blocks = -1;
      int error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, k, threads, shared);
      printf("act %d %d %d %d\n", threads, shared, error, blocks);
    }
}
