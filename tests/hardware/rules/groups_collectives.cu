// The order in which a group combines values, which floats and lambdas can see.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__device__ int rank_and_size(cg::thread_group g) { g.sync(); return g.thread_rank() * 100 + g.size(); }
__global__ void groups_collectives(const int* in, int* out) {
    auto block = cg::this_thread_block();
    auto warp = cg::tiled_partition<32>(block);
    cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
    int t = block.thread_rank(), v = in[t % 8] * (t % 5 - 2);
    float f = 1.0f / (t + 3);
    out[t] = __float_as_int(cg::reduce(warp, f, cg::plus<float>()));
    out[64 + t] = __float_as_int(cg::inclusive_scan(tile, f));
    out[128 + t] = cg::reduce(tile, v, cg::less<int>()) * 1000 + cg::reduce(tile, v, cg::bit_xor<int>());
    out[192 + t] = cg::exclusive_scan(warp, v);
    out[256 + t] = tile.match_any(t / 3) * 4 + tile.any(v > 20) * 2 + tile.all(v > -30);
    out[320 + t] = rank_and_size(tile) * 10000 + rank_and_size(block);
    auto thirds = cg::labeled_partition(warp, t % 3), whole = cg::labeled_partition(warp, in[0]);
    out[384 + t] = __float_as_int(cg::reduce(thirds, f, cg::plus<float>()));
    out[448 + t] = __float_as_int(cg::reduce(whole, f, cg::plus<float>()));
    out[512 + t] = cg::inclusive_scan(tile, v, [](int a, int b) { return a ? a : b; });
}
