// Each lane finds the smallest factor of its number.
__global__ void first_factor(int* factor) {
  int n = 20 + threadIdx.x;
  int d;
  for (d = 2; d * d <= n; d++) {
    doWork(1);  // one division
    if (n % d == 0) break;
  }
  factor[threadIdx.x] = d * d <= n ? d : n;
}
