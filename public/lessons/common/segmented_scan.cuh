
// Like a scan, but each 1 in heads starts anew.
__device__ void segmented_scan(
    Value* x, const int* heads) {
  // closed[t]: x[t] reaches back to its head.
  __shared__ bool closed[1024];
  int t = threadIdx.x;
  closed[t] = t == 0 || heads[t];
  __syncthreads();
  for (int d = 1; d < blockDim.x; d *= 2) {
    Value left = x[max(t - d, 0)];
    bool left_closed = closed[max(t - d, 0)];
    __syncthreads();  // all have read
    if (!closed[t]) {
      x[t] = combine(left, x[t]);
      closed[t] = left_closed;
    }
    __syncthreads();  // scan level, reach `d`
  }
}
