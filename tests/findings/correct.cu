//// 1 x 128: a bitonic sort
__global__ void k(const int* in, int* out) {
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncthreads();
    for (int size = 2; size <= 128; size *= 2)
        for (int gap = size / 2; gap > 0; gap /= 2) {
            int other = t ^ gap, kept;
            if (other > t && (s[t] > s[other]) == !(t & size)) kept = s[t], s[t] = s[other], s[other] = kept;
            __syncthreads();
        }
    out[t] = s[t];
}
//// 2 x 256: a transpose through a padded tile
__global__ void k(const int* in, int* out) {
    __shared__ int tile[16][17];
    int x = threadIdx.x % 16, y = threadIdx.x / 16;
    tile[y][x] = in[blockIdx.x * 256 + threadIdx.x];
    __syncthreads();
    out[blockIdx.x * 256 + threadIdx.x] = tile[x][y];
}
//// 4 x 64: a histogram, first in each block
__global__ void k(const int* in, int* out) {
    __shared__ int bins[16];
    if (threadIdx.x < 16) bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * 64 + threadIdx.x; i < 512; i += 256) atomicAdd(&bins[in[i]], 1);
    __syncthreads();
    if (threadIdx.x < 16) atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
}
//// 4 x 128: a sum by shuffles, in two levels
__device__ int warp_sum(int v) {
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d);
    return v;
}
__global__ void k(const int* in, int* out) {
    __shared__ int sums[32];
    int t = threadIdx.x, v = warp_sum(in[blockIdx.x * 128 + t]);
    if (t % 32 == 0) sums[t / 32] = v;
    __syncthreads();
    v = sums[t % 32];
    if (t >= 4) v = 0;
    if (t < 32) v = warp_sum(v);
    if (t == 0) atomicAdd(out, v);
}
//// 2 x 64: a filter with one atomic for each warp
__global__ void k(const int* in, int* count, int* out) {
    int v = in[blockIdx.x * 64 + threadIdx.x], lane = threadIdx.x % 32, first;
    if (v <= 6) return;
    unsigned here = __activemask();
    if (lane == __ffs(here) - 1) first = atomicAdd(count, __popc(here));
    out[__shfl_sync(here, first, __ffs(here) - 1) + __popc(here & (1u << lane) - 1)] = v;
}
//// 3 x 64: a stencil with a halo
__global__ void k(const int* in, int* out) {
    __shared__ int s[66];
    int t = threadIdx.x, i = blockIdx.x * 64 + t;
    s[t + 1] = in[i];
    if (t == 0) s[0] = i > 0 ? in[i - 1] : 0;
    if (t == 63) s[65] = in[i + 1];
    __syncthreads();
    out[i] = s[t] + s[t + 1] + s[t + 2];
}
//// 1 x 64: a scan between two buffers
__global__ void k(const int* in, int* out) {
    __shared__ int s[2][64];
    int t = threadIdx.x, from = 0;
    s[0][t] = in[t];
    for (int gap = 1; gap < 64; gap *= 2, from = 1 - from) {
        __syncthreads();
        s[1 - from][t] = s[from][t] + (t >= gap ? s[from][t - gap] : 0);
    }
    out[t] = s[from][t];
}
//// 1 x 64: a reduction that ends in one warp
__global__ void k(const int* in, int* out) {
    extern __shared__ int s[];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncthreads();
    if (t < 32) {
        for (int d = 32; d > 0; d /= 2) {
            int v = s[t] + s[t + d];
            __syncwarp();
            s[t] = v;
            __syncwarp();
        }
    }
    if (t == 0) *out = s[0];
}
//// 1 x 32: a reduction whose mask shrinks
__global__ void k(const int* in, int* out) {
    __shared__ int s[32];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncwarp();
    for (int d = 16; t < d; d /= 2) {
        s[t] += s[t + d];
        __syncwarp((1u << d) - 1);
    }
    if (t == 0) *out = s[0];
}
//// 1 x 64: until nothing changes
__global__ void k(int* out) {
    int t = threadIdx.x, seen;
    out[t] = t;
    __syncthreads();
    do {
        seen = out[t / 2];
        __syncthreads();
        seen -= out[t];
        out[t] += seen;
    } while (__syncthreads_or(seen != 0));
}
//// 2 x 64: tiles of a warp
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(const int* in, int* out) {
    __shared__ int s[64];
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    int t = threadIdx.x, v = in[t];
    for (int d = 4; d > 0; d /= 2) {
        s[t] = v;
        tile.sync();
        v += s[t ^ d];
        tile.sync();
    }
    if (t % 16 < 8) v += tile.shfl_down(v, 1);
    out[blockIdx.x * 64 + t] = v;
}
//// 1 x 32: structs that are built a field at a time
struct Best { float value; int index; bool found; };
__device__ Best better(Best a, Best b) { return !a.found || b.found && b.value > a.value ? b : a; }
__global__ void k(const int* in, int* out) {
    Best best, next;
    best.found = false;
    for (int i = threadIdx.x; i < 100; i += 32) {
        next.value = in[i], next.index = i, next.found = true;
        best = better(best, next);
    }
    float4 wide;
    wide.x = best.index;
    out[threadIdx.x] = wide.x;
}
//// 1 x 32: a stack in a local array
__global__ void k(const int* in, int* out) {
    int stack[8], top = 0, sum = 0;
    stack[top++] = in[threadIdx.x];
    while (top > 0) {
        int v = stack[--top];
        if (v > 1) stack[top++] = v / 2, stack[top++] = v - v / 2; else sum++;
    }
    out[threadIdx.x] = sum;
}
