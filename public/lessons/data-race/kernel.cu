__global__ void smooth(const int* sample,
    int* out) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[t] = sample[t];
  int next = s[(t + 1) % 64];
  out[t] = (s[t] + next) / 2;
}
