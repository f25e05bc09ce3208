#define COST_A 1
#define COST_B 1

__global__ void native(const char* queue,
    const int* exam, const int* project,
    int* marks) {
  int i = threadIdx.x;
  while (true) {
    char next = queue[i];
    if (next == 0) return;  // queue is empty
    if (next == 'A') {  // Engineering
      doWork(COST_A);
      marks[i] = (3*exam[i] + project[i]) / 4;
    } else {            // MBA
      doWork(COST_B);
      marks[i] = (exam[i] + project[i]) / 2;
    }
    i += blockDim.x;
  }
}
