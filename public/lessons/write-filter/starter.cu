#define ALL 0xffffffff

__global__ void filter(const int* in,
    int* out, int above, int n) {
  int t = threadIdx.x;
  int v = t < n ? in[t] : above;
  bool keep = v > above;
  int place = t;
  if (keep) out[place] = v;
}
