#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void leaders_take_a_lock(int* lock, volatile int* total, int* out) {
    auto tile = cg::tiled_partition<4>(cg::this_thread_block());
    int sum = threadIdx.x;
    for (int gap = 2; gap > 0; gap /= 2) sum += tile.shfl_xor(sum, gap);
    if (tile.thread_rank() == 0) {
        while (atomicCAS(lock, 0, 1) != 0) {}
        __threadfence();
        *total = *total + sum;
        __threadfence();
        atomicExch(lock, 0);
        sum = -sum;
    }
    out[threadIdx.x] = tile.shfl(sum, 0);
}
