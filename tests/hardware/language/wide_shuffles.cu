__global__ void wide_shuffles(long long* whole, double* real) {
    const unsigned ALL = ~0u;
    int t = threadIdx.x;
    long long big = (long long)(t - 9) * 0x100000003LL; double d = t / 7.0; float f = t * -0.3f;
    whole[t] = __shfl_sync(ALL, big, t * 5 + 3, 8);
    whole[32 + t] = __shfl_up_sync(ALL, (unsigned long long)big, t % 5, 16);
    whole[64 + t] = __shfl_xor_sync(ALL, big, 6, 4);
    whole[96 + t] = __shfl_sync(ALL, (char)(t * 9), t - 1) + __shfl_down_sync(ALL, t > 4, 1, 2) * 1000;
    whole[128 + t] = __shfl_sync(ALL, 7u - t, -3, 16) + __shfl_sync(ALL, (size_t)t, 40, 1);
    real[t] = __shfl_down_sync(ALL, f, 3, 8);
    for (int step = 8; step; step >>= 1) d += __shfl_xor_sync(ALL, d, step, 16);
    real[32 + t] = d;
    real[64 + t] = __shfl_up_sync(ALL, __shfl_down_sync(ALL, f, 31), 2, warpSize);
}
