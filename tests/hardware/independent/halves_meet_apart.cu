__global__ void halves_meet_apart(int* out) {
    int t = threadIdx.x;
    unsigned half = t < 16 ? 0x0000ffff : 0xffff0000;
    if (t % 2 == 0 || t > 24) out[t] = __shfl_xor_sync(half, t, 1) + __shfl_sync(half, t, 3, 16);
    else out[t] = __shfl_xor_sync(half, 50 * t, 1) - __shfl_sync(half, -t, 4, 16);
}
