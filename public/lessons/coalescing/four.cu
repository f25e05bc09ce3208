__global__ void four_at_once(
    const float* in, float* out) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  float4 v = ((const float4*)in)[i];
  ((float4*)out)[i] = v;
}
