__global__ void an_atomic_each(
    const float* in, float* out) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  atomicAdd(out, in[i]);
}
