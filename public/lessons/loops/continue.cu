// Each lane works on every third trip only.
__global__ void skipping() {
  int tx = threadIdx.x;
  for (int i = 0; i < 6; i++) {
    if ((tx + i) % 3 != 0) continue;
    doWork(2);
  }
}
