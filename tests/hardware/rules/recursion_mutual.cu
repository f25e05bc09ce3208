// Functions that call each other, to a different depth in each lane.
__device__ int down(int n, int depth);
__device__ int up(int n, int depth) { return depth == 0 ? n : 1 + down(3 * n + 1, depth - 1); }
__device__ int down(int n, int depth) {
    if (n <= 1 || depth == 0) return n * 100;
    return n % 2 ? up(n, depth - 1) * 2 : down(n / 2, depth - 1) + n;
}
__global__ void recursion_mutual(const int* in, int* out) {
    int t = threadIdx.x, v = down(t, in[t % 4] + 1);
    out[t] = v;
    out[32 + t] = __shfl_xor_sync(0xffffffff, v, 1) - v;
}
