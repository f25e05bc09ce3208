#define COST 8

__global__ void two_branches() {
  int tx = threadIdx.x;
  for (int k = 0; k < 6; k++) {
    if (tx % 2 == 0)
      doWork(COST);
    if ((tx + tx / 32) % 2 == 0)
      doWork(COST);
  }
}
