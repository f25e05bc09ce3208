__device__ int dive(int depth, int v) {
    if (depth == 0) return __shfl_xor_sync(0xffffffff, v, 1);
    int kept = v * depth;
    return dive(depth - 1, v + depth) * 2 + kept;
}

__global__ void meets_at_other_depths(int* out) {
    int t = threadIdx.x;
    out[t] = t < 24 ? dive(t % 5, t) : __shfl_xor_sync(0xffffffff, -t, 1);
}
