__global__ void matches_and_sums_across_sides(unsigned* out) {
    int t = threadIdx.x;
    if (t % 2) {
        out[t] = __match_any_sync(0xffffffff, t % 3);
        out[32 + t] = __reduce_add_sync(0xffffffff, t);
        out[64 + t] = __reduce_max_sync(0xffffffff, 3 * t);
    } else {
        out[t] = ~__match_any_sync(0xffffffff, t / 8);
        out[32 + t] = 1 + __reduce_add_sync(0xffffffff, 100);
        out[64 + t] = 1 + __reduce_max_sync(0xffffffff, t * t % 101);
    }
}
