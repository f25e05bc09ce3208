__global__ void by_thread(int* side) {
  int tx = threadIdx.x;
  int i = blockIdx.x * blockDim.x + tx;
  if (tx < 32) {
    doWork(2);
    side[i] = 1;
  } else {
    doWork(2);
    side[i] = 2;
  }
}
