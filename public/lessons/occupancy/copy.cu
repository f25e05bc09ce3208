// What a block takes of a multiprocessor
// is set by the knobs, not by this code.
__global__ void copy(
    const float* in, float* out) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  out[i] = in[i];
}
