#define COST_A 1
#define COST_B 2

__global__ void worksheet() {
  int tx = threadIdx.x;
  if (tx % 2 == 0) {
    doWork(COST_A);
  } else {
    doWork(COST_B);
  }
}
