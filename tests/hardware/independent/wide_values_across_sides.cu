__global__ void wide_values_across_sides(float* out, long long* wide) {
    int t = threadIdx.x;
    if (t % 3 == 0) {
        out[t] = __shfl_down_sync(0xffffffff, t * 0.5f, 2);
        wide[t] = __shfl_up_sync(0xffffffff, (long long)t << 35, 1);
    } else {
        out[t] = 1 + __shfl_down_sync(0xffffffff, t * 0.25f, 2);
        wide[t] = 1 + __shfl_up_sync(0xffffffff, -((long long)t << 33), 1);
    }
}
