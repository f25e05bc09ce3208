typedef int Value;
__device__ Value combine(Value a, Value b) {
  return a + b;
}
__device__ void scan(Value* x);  // below

__global__ void radix_sort(const int* in,
    int* zeros, int* sums, int* out) {
  __shared__ int base;  // lifts negatives to 0
  int t = threadIdx.x, last = blockDim.x - 1;
  if (t == 0) base = 0;
  out[t] = in[t];
  __syncthreads();  // copy
  atomicMin(&base, in[t]);
  __syncthreads();
  for (int bit = 0; bit < 32; bit++) {
    int x = out[t];
    unsigned rest = ((unsigned)x - base) >> bit;
    if (!__syncthreads_or(rest != 0)) break;
    int is_zero = rest % 2 == 0;
    zeros[t] = sums[t] = is_zero;
    __syncthreads();  // flag the 0s of `bit`
    scan(sums);
    int ones_before = t - sums[t];
    if (is_zero) out[sums[t] - 1] = x;
    else out[sums[last] + ones_before] = x;
    __syncthreads();  // split: 0s first
  }
}
