#define PASS 70
#define ALL 0xffffffff

__global__ void pack(
    const int* marks, int* ranks, int* out) {
  int lane = threadIdx.x;
  int mark = marks[lane];
  bool ok = mark >= PASS;
  unsigned passed = __ballot_sync(ALL, ok);
  unsigned below = (1u << lane) - 1;
  int rank = __popc(passed & below);
  ranks[lane] = rank;
  if (ok) out[rank] = mark;
}
