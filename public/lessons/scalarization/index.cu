__global__ void scale(float* out, float by) {
  int i = __umul24(blockIdx.x, blockDim.x) + threadIdx.x;
  float twice = 2 * by;
  out[i] = twice * i;
}
