// Each field has an array of its own.
__global__ void of_columns(
    const float* mass, float* out) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  out[i] = 2 * mass[i];
}
