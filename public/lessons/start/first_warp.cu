#define LIMIT 20

__global__ void first_warp() {
  int lane = threadIdx.x;
  doWork(2);    // all together
  if (lane < LIMIT) {
    doWork(3);  // path A
  } else {
    doWork(2);  // path B
  }
  doWork(1);    // together again
}
