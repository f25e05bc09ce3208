__global__ void add(int* lock,
    volatile int* total) {
  int t = threadIdx.x;
  while (atomicCAS(lock, 0, 1) != 0) {}
  __threadfence();
  *total = *total + t;
  __threadfence();
  atomicExch(lock, 0);
}
