__global__ void meets_in_other_trips(int* out) {
    int t = threadIdx.x, v = t, early = t % 4;
    for (int i = 0; i < early; i++) v += __shfl_xor_sync(0xffffffff, v, 1);
    v *= 2;
    for (int i = early; i < 3; i++) v -= __shfl_xor_sync(0xffffffff, v + i, 2);
    out[t] = v;
}
