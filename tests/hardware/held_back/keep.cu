// Each keeps about half of 2,097,152 numbers, in any order.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ bool passes(unsigned v) { return v * 2654435761u >> 31; }
__device__ int room(int place) { return place & ((1 << 21) - 1); }
__global__ void a_counter(const int* in, int* out, int* kept) {
    int v = in[INDEX];
    if (passes(v)) out[room(atomicAdd(kept, 1))] = v;
}
__global__ void a_ballot(const int* in, int* out, int* kept) {
    int v = in[INDEX], lane = threadIdx.x % 32, first = 0;
    unsigned votes = __ballot_sync(0xffffffff, passes(v));
    if (lane == 0) first = atomicAdd(kept, __popc(votes));
    first = __shfl_sync(0xffffffff, first, 0);
    if (passes(v)) out[room(first + __popc(votes & ((1u << lane) - 1)))] = v;
}
__global__ void a_counter_a_block(const int* in, int* out, int* kept) {
    __shared__ int count, first;
    if (threadIdx.x == 0) count = 0;
    __syncthreads();
    int v = in[INDEX], place = 0;
    if (passes(v)) place = atomicAdd(&count, 1);
    __syncthreads();
    if (threadIdx.x == 0) first = atomicAdd(kept, count);
    __syncthreads();
    if (passes(v)) out[room(first + place)] = v;
}
