__global__ void a_run_each(
    const float* in, float* out) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  int first = i * 32;
  for (int k = 0; k < 32; k++)
    out[first + k] = in[first + k];
}
