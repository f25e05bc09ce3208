// Lanes take different jumps, and all reach the barrier.
__global__ void goto_by_lane(const int* in, int* out) {
    __shared__ int seen[32];
    int t = threadIdx.x, n = t, tries = 0;
    if (t % 4 == 0) goto done;
retry:
    tries++;
    for (int i = 0; i < 8; i++) {
        if (n == in[i]) goto done;
        if (n < in[i] && i > 1) { n += 4; if (n < 24) goto retry; break; }
    }
    n = -n;
done:
    seen[t] = n;
    __syncthreads();
    out[t] = seen[31 - t]; out[32 + t] = tries; out[64 + t] = __ballot_sync(0xffffffff, n < 0);
}
