__global__ void votes_across_sides(int* out) {
    int t = threadIdx.x;
    if (t < 5) {
        out[t] = __any_sync(0xffffffff, false);
        if (__all_sync(0xffffffff, t < 9)) out[32 + t] = 1;
        out[64 + t] = __ballot_sync(0xffffffff, true);
    } else if (t < 20) {
        if (__any_sync(0xffffffff, t == 19)) out[t] = 2;
        out[32 + t] = 2 + __all_sync(0xffffffff, true);
        out[64 + t] = __popc(__ballot_sync(0xffffffff, t & 1));
    } else {
        out[t] = 3 * __any_sync(0xffffffff, t == 0);
        out[32 + t] = 4 + __all_sync(0xffffffff, t != 25);
        out[64 + t] = __ballot_sync(0xffffffff, t & 2) >> 4;
    }
}
