#include <stdio.h>
#define SAY(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__device__ int sym[4];
__constant__ int con[4];
int plain[4];

int main() {
  int *x, *y, *pin, h[64] = {0}, g[64];
  cudaMalloc(&x, 256);
  cudaMalloc(&y, 256);
  cudaMallocHost(&pin, 256);
  SAY(cudaMemcpy(x, h, 260, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy(x, pin, 1<<24, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy(g, y+60, 32, cudaMemcpyDeviceToHost));
  SAY(cudaMemcpy(x, h, 4, cudaMemcpyDeviceToHost));
  SAY(cudaMemcpy(h, x, 4, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy(x, y, 4, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy(x, y, 4, cudaMemcpyDeviceToHost));
  SAY(cudaMemcpy(g, h, 4, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy(g, h, 4, cudaMemcpyDeviceToHost));
  SAY(cudaMemcpy(x, h, 4, cudaMemcpyDeviceToDevice));
  SAY(cudaMemcpy(h, x, 4, cudaMemcpyDeviceToDevice));
  SAY(cudaMemcpy(x, h, 4, cudaMemcpyHostToHost));
  SAY(cudaMemcpy(x, y, 4, cudaMemcpyHostToHost));
  SAY(cudaMemcpy(pin, x, 4, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy(x, pin, 4, cudaMemcpyDeviceToHost));
  SAY(cudaMemcpy(x, pin, 4, cudaMemcpyDeviceToDevice));
  SAY(cudaMemcpy(pin, h, 4, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy(x, h, 4, (cudaMemcpyKind)9));
  SAY(cudaMemcpy(0, h, 4, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy(0, 0, 0, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy(x, 0, 4, cudaMemcpyHostToDevice));
  SAY(cudaMemset(h, 0, 4));
  SAY(cudaMemset(pin, 0, 4));
  SAY(cudaMemset(x, 0, 260));
  SAY(cudaMemset(0, 0, 0));
  SAY(cudaMemset(0, 0, 4));
  SAY(cudaMemcpyToSymbol(sym, h, 20));
  SAY(cudaMemcpyToSymbol(sym, h, 8, 12));
  SAY(cudaMemcpyToSymbol(plain, h, 4));
  SAY(cudaMemcpyToSymbol("sym", h, 4));
  SAY(cudaMemcpyToSymbol(&sym, h, 4));
  SAY(cudaMemcpyToSymbol(sym[1], h, 4));
  SAY(cudaMemcpyToSymbol(con, h, 4, 0, cudaMemcpyDeviceToHost));
  SAY(cudaMemcpyToSymbol(con, x, 4));
  SAY(cudaMemcpyToSymbol(x, h, 4));
  SAY(cudaMemcpy(sym, h, 4, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy(h, sym, 4, cudaMemcpyDeviceToHost));
  SAY(cudaMemcpy2D(x, 8, h, 16, 16, 2, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy2D(x, 8, h, 8, 16, 1, cudaMemcpyHostToDevice));
  SAY(cudaMemcpy2D(x, 128, h, 16, 16, 3, cudaMemcpyHostToDevice));
  SAY(cudaMemset2D(x, 8, 0, 16, 2));
}
