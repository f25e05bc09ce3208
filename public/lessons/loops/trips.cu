__global__ void uneven_trips(const int* trips) {
  int n = trips[threadIdx.x];
  for (int i = 0; i < n; i++) {
    doWork(1);
  }
}
