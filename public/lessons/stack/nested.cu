__global__ void nested() {
  int tx = threadIdx.x;
  if (tx % 2 == 0) {
    if (tx % 4 == 0) {
      doWork(1);
    } else {
      doWork(1);
    }
  } else {
    doWork(2);
  }
  doWork(1);  // together again
}
