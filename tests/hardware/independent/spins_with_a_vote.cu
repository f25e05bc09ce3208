__global__ void spins_with_a_vote(int* flag, int* out) {
    int t = threadIdx.x;
    if (t < 8) {
        while (!__any_sync(0xffff, atomicAdd(flag, 0))) {}
        out[t] = 1;
    } else if (t < 16) {
        while (!__any_sync(0xffff, false)) {}
        out[t] = 2;
    }
    if (t == 31) atomicExch(flag, 1);
}
