//// 1 x 32: two kinds of call wait for each other
__global__ void k(int* out) {
    int v;
    if (threadIdx.x % 2) v = __shfl_sync(~0u, 1, 1);     // bad_mask
    else v = __ballot_sync(~0u, 1);                      // bad_mask
    out[threadIdx.x] = v;
}
//// 1 x 32: so do two masks
__global__ void k(int* out) {
    int t = threadIdx.x, v = 0;
    if (t < 8) v = __ballot_sync(0x00ffffff, 1);         // bad_mask
    else if (t < 16) v = __ballot_sync(0x0000ffff, 1);   // bad_mask
    out[t] = v;
}
//// 1 x 32: a caller outside its mask, on one side
__global__ void k(int* out) {
    if (threadIdx.x < 16) out[threadIdx.x] = __shfl_sync(0xff, 1, 0);   // bad_mask
}
//// 1 x 64: the others wait at a barrier
__global__ void k(int* out) {
    if (threadIdx.x % 4 == 0) __syncwarp();              // bad_mask
    __syncthreads();
}
//// 1 x 32: one call too many, which takes the next for its partner
__global__ void k(int* out) {
    int t = threadIdx.x, v = t;
    if (t < 20) v += __shfl_xor_sync(~0u, v, 1);
    v += __shfl_xor_sync(~0u, v, 2);                     // bad_mask
    out[t] = v;
}
//// 1 x 32: a last trip that not all lanes make
__global__ void k(int* in, int* out) {
    int sum = 0;
    for (int i = threadIdx.x; i < 100; i += 32) sum += __any_sync(~0u, in[i] > 5);  // bad_mask
    out[threadIdx.x] = sum;
    return;
}
//// 1 x 32: a barrier while the lock is held
__global__ void k(int* lock) {
    while (atomicCAS(lock, 0, 1) != 0) {}                // step_limit
    __syncthreads();
    atomicExch(lock, 0);
}
//// 1 x 32: a __syncwarp while the lock is held
__global__ void k(int* lock) {
    while (atomicCAS(lock, 0, 1) != 0) {}                // step_limit
    __syncwarp();
    atomicExch(lock, 0);
}
//// 1 x 32: a lock that one lane keeps
__global__ void k(int* lock) {
    while (atomicCAS(lock, 0, 1) != 0) {}                // step_limit
    if (threadIdx.x != 7) atomicExch(lock, 0);
}
//// 1 x 32: each side waits for the other
__global__ void k(int* flags) {
    int side = threadIdx.x % 2;
    while (atomicAdd(&flags[side], 0) == 0) {}           // step_limit
    atomicExch(&flags[1 - side], 1);
}
//// 1 x 32: a lock without a fence
__global__ void k(int* lock, int* out) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    *out += 1;                                           // race
    atomicExch(lock, 0);
}
//// 1 x 32: a lock that is given back too early
__global__ void k(int* lock, int* out) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
    atomicExch(lock, 0);
    *out += 1;                                           // race
}
//// 1 x 32: two locks for one cell
__global__ void k(int* lock, int* out) {
    while (atomicCAS(&lock[threadIdx.x % 2], 0, 1) != 0) {}
    __threadfence();
    *out += 1;                                           // race
    __threadfence();
    atomicExch(&lock[threadIdx.x % 2], 0);
}
//// 1 x 32: a shuffle across the sides orders no memory
__global__ void k(int* out) {
    int t = threadIdx.x;
    if (t < 16) {
        out[t] = 1;                                      // race
        __shfl_sync(~0u, t, 0);
    } else {
        __shfl_sync(~0u, t, 0);
        out[t + 32] = out[t - 16];                       // race
    }
}
//// 1 x 32: an unset value crosses to the other side
__global__ void k(int* out) {
    int t = threadIdx.x, unset;
    if (t % 2) out[t] = __shfl_xor_sync(~0u, unset, 1);
    else out[t] = __shfl_xor_sync(~0u, t, 1);            // uninitialized
}
//// 1 x 20: a lane that neither side has
__global__ void k(int* out) {
    int t = threadIdx.x, v;
    if (t % 2) v = __shfl_down_sync(~0u, t, 2);
    else v = __shfl_down_sync(~0u, -t, 2);               // undefined_shuffle
    out[t] = v;
}
//// 1 x 32: a recursion's unset variable stays so while its lanes are apart
__device__ int dive(int depth, int* lock) {
    int late;
    if (threadIdx.x != 9) late = 1;
    if (depth > 0) dive(depth - 1, lock);
    while (atomicCAS(lock, 0, 1) != 0) {}
    atomicExch(lock, 0);
    return depth == 1 ? late + 1 : 0;                    // uninitialized
}
__global__ void k(int* lock, int* out) { out[threadIdx.x] = dive(threadIdx.x % 4 + 1, lock); }
