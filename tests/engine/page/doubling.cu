#include <cstdio>
__global__ void twice(int* x) {
  x[threadIdx.x] *= 2;
}
__global__ void add(int* x, int n) {
  x[threadIdx.x] += n;
}
int square(int n) {
  int result = n * n;
  return result;
}
int main() {
  int h[4];
  for (int i = 0; i < 4; i++)
    h[i] = square(i + 1);
  printf("filled\n");
  int* d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  twice<<<1, 4>>>(d);
  add<<<1, 4>>>(d, 100);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  cudaFree(d);
  fprintf(stderr, "<b>done</b>\n");
  printf("%d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
