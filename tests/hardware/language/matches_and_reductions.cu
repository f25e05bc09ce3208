__global__ void matches_and_reductions(unsigned* out) {
    int t = threadIdx.x, lane = t % warpSize, same = 7;
    unsigned members = t < 32 ? 0xffffffff : 0xff, *o = out + 8 * t;
    *o++ = __match_all_sync(members, t / 16, &same); *o++ = same;
    *o++ = __match_any_sync(members, (long long)(t % 3) << 40) ^ __match_any_sync(members, t & 1 ? 0.0f : -0.0f) >> 1;
    unsigned odd = __ballot_sync(members, lane & 1), mine = lane & 1 ? odd : members & ~odd;
    *o++ = __match_all_sync(mine, (t & 1) * 0.5, &same) + same;
    *o++ = __reduce_min_sync(mine, 5 - t) + __reduce_max_sync(mine, 5u - t) * 3;
    *o++ = __reduce_add_sync(members, t * 0x10000001u) ^ __reduce_xor_sync(mine, t * t + 0u);
    *o++ = __reduce_and_sync(mine, t | 64u) << 8 | __reduce_or_sync(mine, t + 0u);
    *o++ = __uni_sync(mine, t & 1) + 2 * __all_sync(members, t) + 4 * __any_sync(members, t * 0.1f > 3.5f)
         + 8 * __all_sync(members, 0.5f) + 16 * __any_sync(members, 1LL << 32) + 32 * __syncthreads_count(t * 0.1f);
}
