__device__ int halve(int x) {
  if (x % 4 != 0) {
    return x;  // early
  }
  doWork(3);
  return x / 2;
}

__global__ void early_return(int* out) {
  int tx = threadIdx.x;
  out[tx] = halve(tx);
  doWork(1);
}
