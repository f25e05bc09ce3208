__global__ void in_order(
    const float* in, float* out) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  out[i] = in[i];
}
