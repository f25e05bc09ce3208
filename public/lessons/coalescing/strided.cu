#define STRIDE 1
#define OFFSET 0

__global__ void pick(
    const float* in, float* out) {
  int t = threadIdx.x;
  out[t] = in[t * STRIDE + OFFSET];
}
