#define PASS 70
#define ALL 0xffffffff

__global__ void results(
    const int* marks, int* out) {
  int mark = marks[threadIdx.x];
  bool ok = mark >= PASS;
  unsigned passed = __ballot_sync(ALL, ok);
  int count = __popc(passed);
  bool top = __any_sync(ALL, mark >= 95);
  bool sat = __all_sync(ALL, mark > 0);
  if (threadIdx.x == 0) {
    out[0] = count;
    out[1] = top;
    out[2] = sat;
  }
}
