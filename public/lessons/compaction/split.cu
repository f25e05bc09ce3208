#define COST 8

__global__ void split() {
  int tx = threadIdx.x;
  if (tx % 2 == 0) {
    doWork(COST);
  } else {
    doWork(COST);
  }
}
