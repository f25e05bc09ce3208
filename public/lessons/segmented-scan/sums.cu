typedef int Value;
__device__ Value combine(Value a, Value b) {
  return a + b;
}
__device__ void segmented_scan(  // below
    Value* x, const int* heads);

__global__ void segment_sums(
    const int* in, const int* heads, int* out) {
  out[threadIdx.x] = in[threadIdx.x];
  __syncthreads();  // copy
  segmented_scan(out, heads);
}
