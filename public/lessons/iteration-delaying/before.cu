#define COST_A 1
#define COST_B 1

__global__ void in_order(
    const char* queue, unsigned* out) {
  int i = threadIdx.x;
  unsigned x = 1;
  while (queue[i] != 0) {
    if (queue[i] == 'A') {
      doWork(COST_A);
      x = 3 * x + 1;
    } else {
      doWork(COST_B);
      x = x ^ (x << 5);
    }
    i += blockDim.x;
  }
  out[threadIdx.x] = x;
}
