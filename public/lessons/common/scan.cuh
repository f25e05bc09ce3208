
// Every thread calls this. Then x[t] holds
// x[0] to x[t] combined.
__device__ void scan(Value* x) {
  int t = threadIdx.x;
  for (int d = 1; d < blockDim.x; d *= 2) {
    Value left = x[max(t - d, 0)];
    __syncthreads();  // all have read
    if (t >= d) x[t] = combine(left, x[t]);
    __syncthreads();  // scan level, reach `d`
  }
}
