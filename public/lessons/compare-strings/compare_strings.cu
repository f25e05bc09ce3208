typedef int Value;
__device__ Value combine(Value a, Value b) {
  return a != 0 ? a : b;
}
__device__ void scan(Value* x);  // below

__device__ int lower(unsigned char c) {
  return c >= 'A' && c <= 'Z' ? c + 32 : c;
}

// The shorter text is padded with zeros.
__global__ void compare(const char* in,
    const char* other, int* order, int* first,
    int* out) {
  int t = threadIdx.x;
  int a = lower(in[t]), b = lower(other[t]);
  order[t] = (a > b) - (a < b);
  __syncthreads();  // compare each pair
  first[t] = order[t];
  __syncthreads();  // copy
  scan(first);
  if (t == blockDim.x - 1) out[0] = first[t];
  __syncthreads();  // the verdict
}
