#define EXCLUSIVE 0
#define IDENTITY 0
typedef int Value;
__device__ Value combine(Value a, Value b) {
  doWork(1);  // only operations take time
  return a + b;
}
__device__ void scan(Value* x);  // below

// Each thread is one processor, with a chunk.
__global__ void chunks(
    const int* in, int* x, int* out, int n) {
  int t = threadIdx.x, p = blockDim.x;
  int first = t * n / p, end = (t + 1) * n / p;
  Value total = first < end ? in[first] : IDENTITY;
  for (int i = first + 1; i < end; i++)
    total = combine(total, in[i]);
  x[t] = total;
  __syncthreads();  // each chunk's total
  scan(x);
  Value sum = t > 0 ? x[t - 1] : IDENTITY;
  for (int i = first; i < end; i++) {
    if (EXCLUSIVE) out[i] = sum;
    sum = combine(sum, in[i]);
    if (!EXCLUSIVE) out[i] = sum;
  }
}
