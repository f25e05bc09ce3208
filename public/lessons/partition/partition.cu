typedef int Value;
__device__ Value combine(Value a, Value b) {
  return a + b;
}
__device__ void scan(Value* x);  // below

__device__ int median(int a, int b, int c) {
  return max(min(a, b), min(max(a, b), c));
}

__global__ void partition(const int* in,
    int* lt, int* eq, int* gt, int* lt_sum,
    int* eq_sum, int* gt_sum, int* out) {
  int t = threadIdx.x, last = blockDim.x - 1;
  int x = in[t];
  int pivot = median(in[0], in[last / 2], in[last]);
  lt[t] = x < pivot;
  eq[t] = x == pivot;
  gt[t] = x > pivot;
  __syncthreads();  // map
  lt_sum[t] = lt[t];
  eq_sum[t] = eq[t];
  gt_sum[t] = gt[t];
  __syncthreads();  // copy the flags
  scan(lt_sum);
  scan(eq_sum);
  scan(gt_sum);
  int less = lt_sum[last], equal = eq_sum[last];
  int place = lt[t] * lt_sum[t]
      + eq[t] * (less + eq_sum[t])
      + gt[t] * (less + equal + gt_sum[t]);
  out[place - 1] = x;
  __syncthreads();  // scatter
}
