typedef int Value;
__device__ Value combine(Value a, Value b) {
  return max(a, b);
}
__device__ void scan(Value* x);  // below

__global__ void prefix_max(const int* in,
    int* highest, int* records, int* out) {
  int t = threadIdx.x;
  highest[t] = in[t];
  __syncthreads();  // copy
  scan(highest);
  // Equalling the record does not break it.
  records[t] = t == 0 || in[t] > highest[t - 1];
  __syncthreads();  // flag the new records
  out[t] = records[t] ? t : 0;
  __syncthreads();  // each record's index
  scan(out);
}
