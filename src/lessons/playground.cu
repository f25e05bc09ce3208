// Edit this kernel, or paste your own over it.
__global__ void collatz(int* steps) {
  int n = threadIdx.x + 1;
  int count = 0;
  while (n != 1 && count < 8) {
    if (n % 2 == 0) {
      n = n / 2;
    } else {
      n = 3 * n + 1;
    }
    count++;
  }
  steps[threadIdx.x] = count;
}
