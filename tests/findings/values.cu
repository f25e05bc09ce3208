//// 1 x 32: three buffers on one line are one place
__global__ void k(const int* in, int* a, int* out) {
    int i = threadIdx.x + 500;
    out[i] = in[i] + a[i];              // out_of_bounds
}
//// 1 x 32: the zero of a bad read does no more harm
__global__ void k(const int* in, int* out) {
    __shared__ int s[32];
    s[threadIdx.x] = in[threadIdx.x + 500];     // out_of_bounds
    assert(s[threadIdx.x] > 0);
    out[threadIdx.x] = 100 / s[threadIdx.x] + in[s[threadIdx.x] - 1];
}
//// 1 x 32: a cell past shared memory is not also unset
__global__ void k(int* out) {
    __shared__ int s[32];
    s[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = s[threadIdx.x + 1] + 1;  // out_of_bounds
}
//// 1 x 32: in every space
__constant__ int table[4] = {1, 2, 3, 4};
__global__ void k(int* out) {
    extern __shared__ int s[];
    int local[4] = {0}, t = threadIdx.x;
    local[t] = 1;                       // out_of_bounds
    out[t] = table[t];                  // out_of_bounds
    s[t * 100] = 1;                     // out_of_bounds
    atomicAdd(out - t, 0);              // out_of_bounds
    out[t + (1ll << 32)] = 1;           // out_of_bounds
}
//// 1 x 1: a misaligned write, and not the cell that it leaves unwritten
__global__ void k(int* out) {
    __shared__ char bytes[8];
    *(int*)(bytes + 1) = 1;             // misaligned
    *out = bytes[1] + 1;
}
//// 1 x 2: both faults in one instruction
__global__ void k(int* out) {
    *(int*)((char*)out + 2 + 4094 * threadIdx.x) = 1;   // misaligned, out_of_bounds
}
//// 1 x 32: a division by zero, and not the index that it gives
__global__ void k(const int* in, int* out) {
    out[threadIdx.x] = in[31 / threadIdx.x];    // division_by_zero
    long long rest = 5ll % (threadIdx.x - 1ll); // division_by_zero
}
//// 1 x 32: none in masked lanes, or for floats
__global__ void k(int* out) {
    if (threadIdx.x) out[threadIdx.x] = 31 / threadIdx.x + 1.0f / 0 * 0;
    out[32 + threadIdx.x] = (1ll << 40) / (1ll + threadIdx.x << 32);
}
//// 1 x 32: the run goes on to other faults
__global__ void k(int* out) {
    int t = threadIdx.x, unset;
    assert(t != 3);                     // assertion
    out[t] = 5 / t;                     // division_by_zero
    out[t] = unset;                     // uninitialized
    out[32] = t;                        // race
}
