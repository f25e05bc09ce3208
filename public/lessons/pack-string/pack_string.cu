typedef int Value;
__device__ Value combine(Value a, Value b) {
  return a + b;
}
__device__ void scan(Value* x);  // below

__global__ void capitals(const char* in,
    int* bits, int* bitsum, char* out) {
  int t = threadIdx.x;
  char c = in[t];
  bits[t] = c >= 'A' && c <= 'Z';
  __syncthreads();  // map
  bitsum[t] = bits[t];
  __syncthreads();  // copy the flags
  scan(bitsum);
  if (bits[t]) out[bitsum[t] - 1] = c;
  __syncthreads();  // scatter
}
