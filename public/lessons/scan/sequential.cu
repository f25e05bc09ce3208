#define EXCLUSIVE 0
#define IDENTITY 0
typedef int Value;
__device__ Value combine(Value a, Value b) {
  return a + b;
}

__global__ void sequential(
    const int* in, int* x, int* out, int n) {
  int t = threadIdx.x;
  x[t] = in[t];
  __syncthreads();  // copy
  for (int i = 1; i < n; i++) {
    if (t == 0) x[i] = combine(x[i - 1], x[i]);
    __syncthreads();  // one operation, for `i`
  }
  if (!EXCLUSIVE) out[t] = x[t];
  else out[t] = t > 0 ? x[t - 1] : IDENTITY;
}
