#define STRIDE 1
#define OFFSET 0

__global__ void copy(float* out, float* in) {
  int t = threadIdx.x;
  out[t] = in[t * STRIDE + OFFSET];
}
