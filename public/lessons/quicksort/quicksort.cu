typedef int Value;
__device__ Value combine(Value a, Value b) {
  return a + b;
}
__device__ void segmented_scan(  // below
    Value* x, const int* heads);

__device__ int median(int a, int b, int c) {
  return max(min(a, b), min(max(a, b), c));
}

// Thread t looks after place t, and knows the
// first and last places of the segment it is in.
__global__ void quicksort(const int* in, int* out,
    int* heads, int* pivots, int* places,
    int* lt, int* eq, int* gt) {
  int t = threadIdx.x;
  int first = 0, last = blockDim.x - 1;
  int rounds = 0;
  out[t] = in[t];
  heads[t] = t == 0;
  __syncthreads();  // one segment holds all
  while (__syncthreads_or(out[max(t-1, 0)] > out[t])) {
    int x = out[t], middle = (first + last) / 2;
    int p = median(out[first], out[middle], out[last]);
    pivots[t] = p;
    lt[t] = x < p;
    eq[t] = x == p;
    gt[t] = x > p;
    __syncthreads();  // compare with the pivots
    segmented_scan(lt, heads);
    segmented_scan(eq, heads);
    segmented_scan(gt, heads);
    int equals = first + lt[last];
    int greaters = equals + eq[last];
    places[t] = x < p ? first + lt[t] - 1
        : x == p ? equals + eq[t] - 1
        : greaters + gt[t] - 1;
    __syncthreads();  // find the places
    out[places[t]] = x;
    if (t < equals) last = equals - 1;
    else if (t >= greaters) first = greaters;
    else first = equals, last = greaters - 1;
    heads[t] = t == first;
    rounds++;
    __syncthreads();  // move, and cut in three
  }
}
