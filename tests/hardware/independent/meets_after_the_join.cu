__global__ void meets_after_the_join(int* out) {
    __shared__ int s[32];
    int t = threadIdx.x;
    if (t % 2) {
        s[t] = 5 * t;
        __syncwarp();
        out[t] = s[t - 1];
    }
    if (t % 2 == 0) {
        s[t] = -t;
        __syncwarp();
        out[t] = s[t + 1];
    }
}
