// A block copies together, and one thread acts for a tile.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
namespace cg = cooperative_groups;
__global__ void groups_copies(const int* in, int* out) {
    __shared__ int staged[8];
    cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, staged, in, sizeof(int) * 8);
    cg::wait(block);
    int t = cg::this_grid().thread_rank();
    auto tile = cg::tiled_partition<16>(block);
    out[t] = staged[7 - t % 8] * 1000 + block.group_index().x * 100 + tile.meta_group_rank() * 10 + tile.meta_group_size();
    out[128 + t] = cg::invoke_one_broadcast(tile, [&] { return t / 16 + in[2]; }) + tile.shfl_down(t * 0.5, 3) * 200;
}
