// Halves in shared and global memory, in shuffles and in atomics.
#include <cuda_fp16.h>
__global__ void half_in_memory(const int* in, int* out) {
    __shared__ __align__(4) half tile[64];
    int t = threadIdx.x;
    tile[t] = t * 0.25f;
    tile[t + 32] = in[t % 8];
    __syncthreads();
    half2 pair = reinterpret_cast<half2*>(tile)[31 - t];
    reinterpret_cast<half2*>(out)[t] = __shfl_xor_sync(0xffffffff, pair, 3);
    half sum = tile[t];
    for (int by = 16; by > 0; by /= 2) sum += __shfl_xor_sync(0xffffffff, sum, by);
    out[32 + t] = (float)sum * 4 + (float)__shfl_sync(0xffffffff, tile[t + 32], t + 1);
    atomicAdd((half*)(out + 64) + t % 2, tile[t]);
    atomicAdd((half2*)(out + 65), pair);
}
