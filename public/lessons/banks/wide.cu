#define TYPE double

__global__ void reverse(
    const TYPE* in, TYPE* out) {
  __shared__ TYPE table[32];
  int t = threadIdx.x;
  table[31 - t] = in[t];
  __syncthreads();
  out[t] = table[t];
}
