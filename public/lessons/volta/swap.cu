#define MEET __syncwarp()

__global__ void swap(int* out) {
  __shared__ int low[4], high[4];
  int t = threadIdx.x;
  if (t < 4) {
    low[t] = t;
    MEET;
    out[t] = high[t];
  } else {
    high[t - 4] = 10 * t;
    MEET;
    out[t] = low[t - 4];
  }
}
