#define COST_A 1
#define COST_B 1
#define THRESHOLD 16

__global__ void delayed(
    const char* queue, unsigned* out) {
  int i = threadIdx.x;
  unsigned x = 1;
  unsigned busy = __ballot_sync(0xffffffff, queue[i] != 0);
  while (queue[i] != 0) {
    int a = __popc(__ballot_sync(busy, queue[i] == 'A'));
    // With nobody left for B, A needs no more votes.
    bool enough = a >= min(THRESHOLD, __popc(busy));
    char winner = enough ? 'A' : 'B';
    if (queue[i] == winner) {
      if (winner == 'A') {
        doWork(COST_A);
        x = 3 * x + 1;
      } else {
        doWork(COST_B);
        x = x ^ (x << 5);
      }
      i += blockDim.x;  // otherwise, delayed
    }
    busy = __ballot_sync(busy, queue[i] != 0);
  }
  out[threadIdx.x] = x;
}
