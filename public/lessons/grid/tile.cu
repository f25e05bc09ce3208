__global__ void by_place(int* side) {
  int x = threadIdx.x, y = threadIdx.y;
  int i = y * blockDim.x + x;
  if (x < 4) {
    doWork(2);
    side[i] = 1;
  } else {
    doWork(2);
    side[i] = 2;
  }
}
