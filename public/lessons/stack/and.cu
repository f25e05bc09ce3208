__device__ bool is_odd(int x) {
  doWork(2);  // a slow test
  return x % 2 == 1;
}

__global__ void short_circuit() {
  int tx = threadIdx.x;
  if (tx < 6 && is_odd(tx)) {
    doWork(1);
  }
}
