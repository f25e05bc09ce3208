#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
using namespace cooperative_groups;

__device__ int sum(thread_group g, int* room, int value) {
    int rank = g.thread_rank();
    for (int half = g.size() / 2; half > 0; half /= 2) {
        room[rank] = value;
        g.sync();
        if (rank < half) value += room[rank + half];
        g.sync();
    }
    return value;
}

template <unsigned N> __device__ int widest(thread_block_tile<N> tile, int value) {
    return reduce(tile, value, greater<int>());
}

__global__ void group_forms(int* out) {
    __shared__ int room[64];
    auto block = this_thread_block();
    int t = block.thread_rank(), value = t * 37 % 23;
    int* o = out + 10 * t;
    thread_block_tile<32> warp = tiled_partition<32>(block);
    auto eight = tiled_partition<8>(warp);
    o[0] = sum(block, room, value);
    o[1] = sum(tiled_partition(block, 16), room + t / 16 * 16, value);
    o[2] = widest(warp, value) + 100 * reduce(eight, value, plus<int>());
    o[3] = eight.meta_group_rank() + 10 * eight.meta_group_size() + 100 * warp.meta_group_rank();
    o[4] = eight.ballot(value & 1) + 1000 * eight.any(value == 22);
    o[5] = inclusive_scan(eight, value) + 1000 * exclusive_scan(warp, value);
    o[6] = eight.shfl_xor(value, 5) + 100 * eight.shfl_up(value, 3);
    o[7] = block.thread_index().y + this_grid().size();
    if (value % 3 == 0) {
        coalesced_group active = coalesced_threads();
        o[8] = active.thread_rank() + 100 * active.size() + 10000 * active.shfl(t, 2);
        o[9] = reduce(active, value, plus<int>()) + 1000 * active.ballot(value & 1);
    }
}
