__global__ void cases() {
  int kind = threadIdx.x % 4;
  switch (kind) {
    case 0:
      doWork(1);
      break;
    case 1:
      doWork(2);  // no break: falls through
    case 2:
      doWork(1);
      break;
    default:
      doWork(3);
  }
}
