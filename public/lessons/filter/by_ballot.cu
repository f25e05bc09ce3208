#define ABOVE 10
#define ALL 0xffffffff

__global__ void filter_by_ballot(const int* in,
    int* bits, int* bitsum, int* out) {
  __shared__ int counts[256];  // one a warp
  int t = threadIdx.x;
  int lane = t % warpSize, warp = t / warpSize;
  int keep = in[t] > ABOVE;
  bits[t] = keep;
  unsigned kept = __ballot_sync(ALL, keep);
  if (lane == 0) counts[warp] = __popc(kept);
  __syncthreads();  // map, and vote
  // Shift out the bits of the lanes after mine.
  int sum = __popc(kept << (31 - lane));
  for (int w = 0; w < warp; w++) sum += counts[w];
  bitsum[t] = sum;
  __syncthreads();  // count
  if (keep) out[sum - 1] = in[t];
  __syncthreads();  // scatter
}
