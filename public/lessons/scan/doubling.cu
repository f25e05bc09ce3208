#define EXCLUSIVE 0
#define IDENTITY 0
typedef int Value;
__device__ Value combine(Value a, Value b) {
  return a + b;
}
__device__ void scan(Value* x);  // below

__global__ void doubling(
    const int* in, int* x, int* out, int n) {
  int t = threadIdx.x;
  x[t] = in[t];
  __syncthreads();  // copy
  scan(x);
  // A prescan is the scan, shifted right.
  if (!EXCLUSIVE) out[t] = x[t];
  else out[t] = t > 0 ? x[t - 1] : IDENTITY;
}
