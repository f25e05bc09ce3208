//// 1 x 64: a barrier in a branch, and not the race that it leaves
__global__ void k(int* out) {
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = t;
    if (t < 32) __syncthreads();        // divergent_barrier
    out[t] = s[63 - t];
}
//// 1 x 64: likewise if the first warp skips it
__global__ void k(int* out) {
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = t;
    if (t >= 32) __syncthreads();       // divergent_barrier
    out[t] = s[63 - t];
}
//// 1 x 32: one on each side
__global__ void k(int* out) {
    __shared__ int s[32];
    int t = threadIdx.x;
    if (t < 16) {
        s[t] = 1;
        __syncthreads();                // divergent_barrier
        out[t] = s[31 - t];
    } else {
        s[t] = 2;
        __syncthreads();                // divergent_barrier
        out[t] = s[31 - t];
    }
}
//// 1 x 128: inside a reduction's branch
__global__ void k(const int* in, int* out) {
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncthreads();
    for (int d = 64; d > 0; d /= 2) {
        if (t < d) {
            s[t] += s[t + d];
            __syncthreads();            // divergent_barrier
        }
    }
    if (t == 0) *out = s[0];
}
//// 1 x 32: a race that has nothing to do with it stays
__global__ void k(int* out) {
    out[0]++;                           // race
    if (threadIdx.x < 16) __syncthreads();      // divergent_barrier
}
//// 1 x 32: trips that differ by lane
__global__ void k() {
    for (int i = 0; i < threadIdx.x % 3; i++) __syncthreads();      // divergent_barrier
}
//// 1 x 64: a return from a function excuses nobody
__device__ void work() {
    if (threadIdx.x > 40) return;
    __syncthreads();                    // divergent_barrier
}
__global__ void k() { work(); }
//// 2 x 64: a branch that the whole block agrees on
__global__ void k() {
    if (blockIdx.x == 1) __syncthreads();
}
//// 1 x 96: threads return between barriers
__global__ void k() {
    for (int i = 0; i < 96; i += 7) {
        if (threadIdx.x >= i) __syncthreads(); else return;
    }
}
//// 1 x 32: a full mask in a branch
__global__ void k(int* out) {
    if (threadIdx.x < 16) out[threadIdx.x] = 8 / __shfl_down_sync(~0u, 1, 8);   // bad_mask
}
//// 2 x 64: one call on both sides
__global__ void k(int* out) {
    int v = threadIdx.x;
    for (int i = 0; i < 3; i++) {
        if (threadIdx.x % 2) v = __shfl_sync(~0u, v, 0);    // bad_mask, valid
        else v = __shfl_sync(~0u, v + 1, 1);                // bad_mask, valid
    }
    out[blockIdx.x * 64 + threadIdx.x] = v;
}
//// 1 x 32: on three, through a function
__device__ int count(bool p) {
    return __popc(__ballot_sync(~0u, p));   // bad_mask, valid
}
__global__ void k(int* out) {
    int t = threadIdx.x;
    out[t] = t < 4 ? count(true) : t < 9 ? count(false) : count(t & 1);
}
//// 1 x 32: two different calls do not meet
__global__ void k(int* out) {
    if (threadIdx.x % 2) out[threadIdx.x] = __shfl_sync(~0u, 1, 1);     // bad_mask
    else out[threadIdx.x] = __ballot_sync(~0u, 1);                      // bad_mask
}
//// 1 x 32: __syncwarp on both sides, and not the race that it leaves
__global__ void k(int* out) {
    __shared__ int s[32];
    int t = threadIdx.x;
    if (t < 16) {
        s[t] = 1;
        __syncwarp();                   // bad_mask, valid
        out[t] = s[t + 16];
    } else {
        s[t] = 2;
        __syncwarp();                   // bad_mask, valid
    }
}
//// 1 x 32: masks that overlap
__global__ void k(int* out) {
    out[threadIdx.x] = __ballot_sync(threadIdx.x < 16 ? ~0u : 0xffff0000, 1);   // bad_mask
}
//// 1 x 32: disjoint masks in one call
__global__ void k(int* out) {
    out[threadIdx.x] = __shfl_xor_sync(0xffu << (threadIdx.x & 24), 1, 4);
}
//// 1 x 40: exited and absent lanes
__global__ void k(int* out) {
    if (threadIdx.x % 3 == 0) return;
    out[threadIdx.x] = __ballot_sync(~0u, 1);
}
//// 1 x 32: lanes that return on the other side
__global__ void k(int* out, int n) {
    if (threadIdx.x < n) out[threadIdx.x] = __ballot_sync(~0u, 1);
    else return;
}
//// 1 x 20: a shuffle from an absent lane, and not what its value does
__global__ void k(int* out) {
    out[threadIdx.x] = 8 / __shfl_down_sync(~0u, 1, 4);     // undefined_shuffle
}
//// 1 x 20: a value from an absent lane that is not used
__global__ void k(int* in, int* out, int n) {
    int t = threadIdx.x, v = in[t];
    for (int gap = 16; gap > 0; gap /= 2) {
        int other = __shfl_down_sync(~0u, v, gap);
        if (t + gap < n) v += other;
    }
    out[t] = v;
}
//// 1 x 16: sums of such values in lanes that nobody reads
__global__ void k(int* in, int* out) {
    int v = in[threadIdx.x];
    for (int gap = 8; gap > 0; gap /= 2) v += __shfl_down_sync(0xffff, v, gap);
    if (threadIdx.x == 0) *out = v;
}
//// 1 x 20: a zero makes it defined, so that what follows is checked
__global__ void k(int* out, int n) {
    int t = threadIdx.x;
    int v = __shfl_down_sync(~0u, 1, 4) * (t + 4 < n);
    out[t] = 8 / v;                                         // division_by_zero
}
//// 1 x 20: only the shuffle whose value is used
__global__ void k(int* out) {
    int near = __shfl_down_sync(~0u, 1, 1);
    int far = __shfl_xor_sync(~0u, 1, 16);                  // undefined_shuffle
    int moved = __shfl_sync(~0u, near + far, 5);
    if (threadIdx.x == 0) *out = moved;
}
//// 1 x 52: by way of local and shared memory, to another warp
__global__ void k(int* out, int n) {
    __shared__ int s[52];
    int t = threadIdx.x, kept[2];
    kept[0] = __shfl_down_sync(~0u, t, 1);                  // undefined_shuffle
    kept[1] = __shfl_down_sync(~0u, t, 2);
    s[t] = kept[1];
    s[t] = kept[n % 2];
    __syncthreads();
    if (t == 0) *out = s[51];
}
//// 1 x 20: a branch, an address, a vote, an atomic and printf each use it
__global__ void k(int* in, int* out) {
    if (__shfl_down_sync(~0u, 1, 1)) doWork(1);             // undefined_shuffle
    int v = in[__shfl_down_sync(~0u, 1, 1)];                // undefined_shuffle
    __any_sync(~0u, __shfl_down_sync(~0u, v, 1));           // undefined_shuffle
    atomicAdd(out, __shfl_down_sync(~0u, 1, 1));            // undefined_shuffle
    printf("%d", __shfl_down_sync(~0u, 1, 1));              // undefined_shuffle
}
//// 1 x 96: a spin lock
__global__ void k(int* lock, int* out) {
    while (atomicCAS(lock, 0, 1) != 0) {}       // step_limit, valid
    *out += 1;
    __threadfence();
    atomicExch(lock, 0);
}
//// 1 x 32: one that is never released
__global__ void k(int* lock, int* out) {
    while (atomicCAS(lock, 0, 1) != 0) {}       // step_limit
    atomicAdd(out, 1);
}
//// 1 x 32: a wait for the other side
__global__ void k(volatile int* flag) {
    if (threadIdx.x > 0) while (*flag == 0) {}  // step_limit, valid
    else atomicExch((int*)flag, 1);
}
//// 1 x 32: an endless loop that holds an atomic
__global__ void k(int* out) {
    for (int i = threadIdx.x; i != 0; i += 0) atomicAdd(out, 1);    // step_limit
    atomicAdd(out, 1);
}
//// 1 x 64: a group's barrier is reported where the kernel calls it
namespace cg = cooperative_groups;
__global__ void k() {
    cg::thread_block block = cg::this_thread_block();
    if (threadIdx.x < 8) block.sync();  // divergent_barrier
}
//// 1 x 64: a loop over more elements than the last trip has threads
__global__ void k(const int* in, int* out) {
    __shared__ int s[64];
    for (int i = threadIdx.x; i < 100; i += 64) {
        s[threadIdx.x] = in[i];
        __syncthreads();                // divergent_barrier
        out[i] = s[63 - threadIdx.x];
        __syncthreads();
    }
}
