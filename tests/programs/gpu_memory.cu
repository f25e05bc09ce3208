#include <stdio.h>
#include <stdlib.h>

__constant__ int weights[4];
__device__ int total = 5;
__device__ int* table;
__managed__ int answer = 40;

__global__ void add() { total += weights[1] + weights[2] + table[0], answer += 2; }
__global__ void number(char* rows, size_t pitch) {
  ((int*)(rows + blockIdx.x * pitch))[threadIdx.x] += 10 * blockIdx.x;
}
__global__ void copy(int* to, const int* from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void large(int* out) {
  extern __shared__ int s[];
  s[50000] = 7;
  *out = s[50000];
}

int main() {
  int two[2] = {20, 300}, seen, *x, *y, *address;
  cudaMalloc(&x, 16);
  cudaMalloc(&y, 16);
  cudaMemcpy(x, two, sizeof two, cudaMemcpyDefault);
  cudaMemcpyToSymbol(table, &x, sizeof x);
  cudaMemcpyToSymbol(weights, two, sizeof two, sizeof(int));
  add<<<1, 1>>>();
  cudaMemcpyFromSymbol(&seen, total, sizeof seen);
  printf("%d %d\n", seen, answer);
  cudaGetSymbolAddress((void**)&address, total);
  cudaMemset(address, 1, sizeof(int));
  cudaMemcpyFromSymbol(&seen, (const void*)&total, sizeof seen);
  printf("%x\n", seen);

  // Half of it was never set, and is only copied.
  int four[4];
  copy<<<1, 4>>>(y, x);
  cudaMemcpy(four, y, sizeof four, cudaMemcpyDeviceToHost);
  printf("%d\n", four[1]);

  int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
  char* rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, sizeof grid[0], 2);
  cudaMemcpy2D(rows, pitch, grid, sizeof grid[0], sizeof grid[0], 2, cudaMemcpyHostToDevice);
  cudaMemset2D(rows, pitch, 0, sizeof(int), 2);
  number<<<2, 3>>>(rows, pitch);
  cudaMemcpy2D(grid, sizeof grid[0], rows, pitch, sizeof grid[0], 2, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", grid[0][0], grid[0][2], grid[1][0], grid[1][2]);

  char cube[2][2][3] = {{"ab", "cd"}, {"ef", "gh"}}, corner[2];
  cudaPitchedPtr box;
  cudaMalloc3D(&box, make_cudaExtent(3, 2, 2));
  cudaMemcpy3DParms in = {0}, out = {0};
  in.srcPtr = make_cudaPitchedPtr(cube, 3, 3, 2);
  in.dstPtr = out.srcPtr = box;
  in.extent = make_cudaExtent(3, 2, 2);
  in.kind = out.kind = cudaMemcpyDefault;
  cudaMemcpy3D(&in);
  out.srcPos = make_cudaPos(1, 1, 0);
  out.dstPtr = make_cudaPitchedPtr(corner, 1, 1, 1);
  out.extent = make_cudaExtent(1, 1, 2);
  cudaMemcpy3D(&out);
  printf("%.2s\n", corner);

  cudaFuncSetAttribute(large, cudaFuncAttributeMaxDynamicSharedMemorySize, 200004);
  large<<<1, 1, 200004>>>(x);
  cudaMemcpy(&seen, x, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%d\n", seen);

  // Regions and pages are used again, and the oldest buffer keeps its data.
  for (int round = 0; round < 5000; round++) {
    cudaFree(y);
    cudaMalloc(&y, 100000);
    copy<<<1, 2>>>(y + 20000, x);
  }
  cudaMemcpy(&seen, y + 20001, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%d\n", seen);
  cudaDeviceReset();
  cudaMemcpyFromSymbol(&seen, total, sizeof seen);
  printf("%d\n", seen);
}
