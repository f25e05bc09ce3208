#define WORK 10

__global__ void gather(int* out, int* in) {
  int t = threadIdx.x;
  int sum = 0;
  doWork(WORK);
  for (int k = 0; k < 3; k++) {
    sum += in[k * blockDim.x + t];
    doWork(WORK);
  }
  out[t] = sum;
}
