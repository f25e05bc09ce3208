#define EXCLUSIVE 0
#define IDENTITY 0
typedef int Value;
__device__ Value combine(Value a, Value b) {
  return a + b;
}

// The block's size is a power of two.
__global__ void tree(
    const int* in, int* x, int* out, int n) {
  int t = threadIdx.x, size = blockDim.x;
  x[t] = t < n ? in[t] : IDENTITY;
  __syncthreads();  // copy
  for (int d = 1; d < size; d *= 2) {
    if ((t + 1) % (2 * d) == 0)
      x[t] = combine(x[t - d], x[t]);
    __syncthreads();  // up, reach `d`
  }
  if (t == size - 1) x[t] = IDENTITY;
  __syncthreads();  // clear the root
  for (int d = size / 2; d > 0; d /= 2) {
    if ((t + 1) % (2 * d) == 0) {
      Value left = x[t - d], before = x[t];
      x[t] = combine(before, left);
      x[t - d] = before;
    }
    __syncthreads();  // down, reach `d`
  }
  // A scan is the prescan with its own input.
  if (t >= n) return;
  out[t] = EXCLUSIVE ? x[t] : combine(x[t], in[t]);
}
