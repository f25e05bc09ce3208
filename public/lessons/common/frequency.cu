#define COST_A 1
#define COST_B 1
#define ALL 0xffffffff

__global__ void frequency(const char* queue,
    const int* exam, const int* project,
    int* marks) {
  int i = threadIdx.x;
  while (true) {
    char next = queue[i];
    if (next == 0) return;  // queue is empty
    bool for_a = next == 'A';
    bool for_b = next == 'B';
    int a = __popc(__ballot_sync(ALL, for_a));
    int b = __popc(__ballot_sync(ALL, for_b));
    char winner = a > b ? 'A' : 'B';
    if (next == winner) {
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
}
