__global__ void scale(float* out, float factor) {
  int i = __umul24(blockIdx.x, blockDim.x) + threadIdx.x;
  float twice = 2 * factor;
  out[i] = twice * i;
}
