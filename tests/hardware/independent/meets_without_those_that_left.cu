__global__ void meets_without_those_that_left(unsigned* out) {
    int t = threadIdx.x;
    if (t % 7 == 0) return;
    if (t % 3 == 0) {
        out[t] = __ballot_sync(0xffffffff, t % 2);
    } else if (t % 3 == 1) {
        out[t] = 1 + __ballot_sync(0xffffffff, true);
    } else {
        out[t] = t;
        return;
    }
    out[t] ^= __popc(__ballot_sync(0xffffffff, true));
}
