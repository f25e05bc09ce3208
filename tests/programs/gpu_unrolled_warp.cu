// race: Every line of the unrolled reduction relies on lockstep.
__global__ void sum(int* out) {
  __shared__ volatile int s[64];
  int t = threadIdx.x;
  s[t] = s[t + 32] = 1;
  __syncthreads();
  s[t] += s[t + 16];
  s[t] += s[t + 8];
  s[t] += s[t + 4];
  s[t] += s[t + 2];
  s[t] += s[t + 1];
  if (t == 0) *out = s[0];
}

int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  sum<<<1, 32>>>(out);
}
