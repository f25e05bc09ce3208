#define ALL 0xffffffff

__global__ void filter(const int* in,
    int* out, int above, int n) {
  int t = threadIdx.x;
  int v = t < n ? in[t] : above;
  bool keep = v > above;
  __shared__ int kept[8];
  int lane = t % 32, warp = t / 32;
  unsigned votes = __ballot_sync(ALL, keep);
  if (lane == 0) kept[warp] = __popc(votes);
  __syncthreads();
  unsigned below = (1u << lane) - 1;
  int place = __popc(votes & below);
  for (int w = 0; w < warp; w++)
    place += kept[w];
  if (keep) out[place] = v;
}
