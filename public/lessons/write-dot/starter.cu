#define ALL 0xffffffff

__global__ void dot(const float* a,
    const float* b, float* out, int n) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  if (i < n) *out += a[i] * b[i];
}
