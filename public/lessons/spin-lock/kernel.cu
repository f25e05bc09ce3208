__global__ void auction(const int* bids,
    int* lock, int* out) {
  int t = threadIdx.x;
  while (atomicCAS(lock, 0, 1) != 0) {}
  if (bids[t] > out[0]) {
    out[0] = bids[t];
    out[1] = t;
  }
  __threadfence();  // publish, then release
  atomicExch(lock, 0);
}
