#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void tiles_across_sides(int* out) {
    __shared__ int s[64];
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    int t = threadIdx.x, v;
    if (tile.thread_rank() < 3) {
        s[t] = t;
        tile.sync();
        v = tile.shfl(s[t + 3], 7) + tile.ballot(t % 2);
    } else {
        s[t] = 2 * t;
        tile.sync();
        v = tile.shfl(s[t - 3], 1);
        v -= tile.ballot(t % 3 == 0);
    }
    out[t] = v;
}
