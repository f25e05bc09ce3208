__global__ void loops_on_both_sides(int* out) {
    __shared__ int s[64];
    int t = threadIdx.x, v = t + blockIdx.x;
    if (t & 1) {
        while (__any_sync(0xffffffff, v < 500)) {
            s[t] = v;
            __syncwarp();
            v += s[t - 1] + 40;
            __syncwarp();
        }
    } else {
        while (__any_sync(0xffffffff, v < 100)) {
            s[t] = v % 50;
            __syncwarp();
            v += s[t + 1] % 3 + 20;
            __syncwarp();
        }
    }
    out[blockIdx.x * 64 + t] = v;
}
