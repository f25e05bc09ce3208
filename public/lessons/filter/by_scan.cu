#define ABOVE 10
typedef int Value;
__device__ Value combine(Value a, Value b) {
  return a + b;
}
__device__ void scan(Value* x);  // below

__global__ void filter(const int* in,
    int* bits, int* bitsum, int* out) {
  int t = threadIdx.x;
  int keep = in[t] > ABOVE;
  bits[t] = keep;
  __syncthreads();  // map
  bitsum[t] = keep;
  __syncthreads();  // copy the flags
  scan(bitsum);
  if (keep) out[bitsum[t] - 1] = in[t];
  __syncthreads();  // scatter
}
