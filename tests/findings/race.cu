//// 1 x 64: no barrier between a write and a read, and the early read is not also called unset
__global__ void k(const int* in, int* out) {
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = in[t];                       // race, barrier
    out[t] = 100 / s[63 - t];           // race
}
//// 1 x 64: the same, through a second array
__global__ void k(const int* in, int* out) {
    __shared__ int a[64], b[64];
    int t = threadIdx.x;
    a[t] = in[t];                       // race, barrier
    b[t] = a[63 - t];                   // race
    __syncthreads();
    out[t] = b[t ^ 1] + 1;
}
//// 1 x 64: the last warp writes what the first has read
__global__ void k(int* out) {
    __shared__ int value;
    if (threadIdx.x == 63) value = 5;   // race, barrier
    out[threadIdx.x] = value;           // race
}
//// 1 x 64: bins are counted before they are cleared
__global__ void k(const int* in, int* out) {
    __shared__ int bins[64];
    bins[threadIdx.x] = 0;                          // race, barrier
    atomicAdd(&bins[in[threadIdx.x] + 40], 1);      // race
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x];
}
//// 1 x 64: a tile is loaded while the last is still being read
__global__ void k(const int* in, int* out) {
    __shared__ int tile[64];
    int t = threadIdx.x, sum = 0;
    for (int first = 0; first < 256; first += 64) {
        tile[t] = in[first + t];        // race
        __syncthreads();
        for (int k = 0; k < 64; k++) {
            sum += tile[k];             // race
        }                               // barrier
    }
    out[t] = sum;
}
//// 1 x 32: a reduction that trusts lockstep
__global__ void k(const int* in, int* out) {
    __shared__ int s[32];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncwarp();
    for (int d = 16; d > 0; d /= 2) {
        if (t < d) s[t] += s[t + d];    // race, barrier
    }
    if (t == 0) *out = s[0];
}
//// 1 x 32: the same with __syncwarp
__global__ void k(const int* in, int* out) {
    __shared__ int s[32];
    int t = threadIdx.x;
    s[t] = in[t];
    for (int d = 16; d > 0; d /= 2) {
        __syncwarp();
        if (t < d) s[t] += s[t + d];
    }
    if (t == 0) *out = s[0];
}
//// 1 x 64: the barrier goes before the branch that holds the read
__global__ void k(int* out, int n) {
    __shared__ int s[64];
    s[threadIdx.x] = 1;                 // race
    int next = threadIdx.x + 1;         // barrier
    if (next < n)
        out[next] = s[next];            // race
}
//// 1 x 64: and before the call
__device__ int peek(int* s, int i) {
    return s[i];                        // race
}
__global__ void k(int* out) {
    __shared__ int s[64];
    s[threadIdx.x] = 1;                 // race, barrier
    out[threadIdx.x] = peek(s, 0);
}
//// 1 x 64: __syncwarp orders one warp only
__global__ void k(int* out) {
    __shared__ int s[64];
    s[threadIdx.x] = 1;                 // race
    __syncwarp();                       // barrier
    out[threadIdx.x] = s[threadIdx.x ^ 32];     // race
}
//// 1 x 32: and only the lanes that it names
__global__ void k(int* out) {
    __shared__ int s[32];
    int t = threadIdx.x;
    s[t] = t;                           // race
    __syncwarp(t < 16 ? 0xffff : 0xffff0000);
    out[t] = s[t ^ 1];                  // barrier
    out[t] += s[t ^ 16];                // race
}
//// 1 x 32: order passes from lane to lane
__global__ void k(int* out) {
    int t = threadIdx.x;
    if (t == 0) out[0] = 1;
    if (t < 2) __syncwarp(3);
    if (t == 1 || t == 2) __syncwarp(6);
    if (t == 2) out[0] += 1;
}
//// 1 x 32: but not backwards
__global__ void k(int* out) {
    int t = threadIdx.x;
    if (t == 0) out[0] = 1;             // race
    if (t == 1 || t == 2) __syncwarp(6);
    if (t < 2) __syncwarp(3);           // barrier
    if (t == 2) out[1] = out[0];        // race
}
//// 1 x 32: votes and shuffles order nothing
__global__ void k(int* out) {
    int t = threadIdx.x;
    out[t] = t;                         // race
    int v = __shfl_sync(~0u, t, 0) + __any_sync(~0u, t);    // barrier
    out[32 + t] = out[31 - t] + v;      // race
}
//// 1 x 32: the last reader is not the only one
__global__ void k(int* out) {
    int seen = out[0];                  // race, barrier
    if (threadIdx.x == 31) out[0] = seen + 1;   // race
}
//// 1 x 64: nor is the last warp
__global__ void k(int* out) {
    int seen = out[0];                  // race
    __syncwarp();                       // barrier
    if (threadIdx.x == 63) out[0] = seen + 1;   // race
}
//// 2 x 32: nor the last block
__global__ void k(int* out) {
    int seen = out[0];                  // race
    __syncthreads();
    seen += out[1];
    if (blockIdx.x == 1 && threadIdx.x == 0) out[0] = seen + 1;     // race
}
//// 2 x 32: a barrier does not reach across blocks
__global__ void k(int* out) {
    int i = blockIdx.x * 32 + threadIdx.x;
    out[i] = i;                         // race
    __syncthreads();
    out[64 + i] = out[63 - i];          // race
}
//// 1 x 64: within a block it orders global memory too
__global__ void k(int* out) {
    int i = threadIdx.x;
    out[i] = i;
    __syncthreads();
    out[64 + i] = out[63 - i];
}
//// 4 x 64: each block has its own shared memory
__global__ void k(int* out) {
    __shared__ int s[64];
    s[threadIdx.x] = blockIdx.x;
    __syncthreads();
    out[blockIdx.x * 64 + threadIdx.x] = s[63 - threadIdx.x];
}
//// 4 x 32: a sum over blocks without an atomic
__global__ void k(int* out) {
    if (threadIdx.x == 0) out[0] += blockIdx.x;     // race
}
//// 1 x 32: a count spelt out
__global__ void k(int* out) {
    out[0] = out[0] + 1;                // race
}
//// 1 x 32: different values into one cell
__global__ void k(int* out) {
    out[0] = threadIdx.x;               // race
}
//// 2 x 32: a forgotten blockIdx
__global__ void k(int* out) {
    out[threadIdx.x] = blockIdx.x;      // race
}
//// 3 x 64: one value from everybody
__global__ void k(int* out) {
    __shared__ int flag;
    flag = 7;
    __syncthreads();
    out[0] = flag;
}
//// 1 x 32: but a read against those writes
__global__ void k(int* out) {
    out[0] = 0;                         // race, barrier
    if (threadIdx.x == 31) out[1] = out[0];     // race
}
//// 1 x 32: even if the write changes nothing
__global__ void k(int* out) {
    if (threadIdx.x == 1) out[1] = out[0];      // race, barrier
    if (threadIdx.x == 0) out[0] = 0;           // race
}
//// 1 x 32: on two sides of a branch
__global__ void k(int* out) {
    if (threadIdx.x == 0) out[0] = 1;           // race
    else out[threadIdx.x] = out[0];             // race
}
//// 2 x 64: atomics do not race with each other, or with reads
__global__ void k(int* out) {
    atomicMax(out, out[0] + 1);
    atomicAdd(out, 1);
}
//// 2 x 32: they do with a plain write
__global__ void k(int* out) {
    if (blockIdx.x == 0 && threadIdx.x == 0) out[0] = 0;    // race
    __syncthreads();
    atomicAdd(out, 1);                  // race
}
//// 1 x 64: neighbouring bytes are apart
__global__ void k(int* out) {
    __shared__ char s[64];
    __shared__ short h[64];
    s[threadIdx.x] = h[threadIdx.x] = threadIdx.x;
    ((unsigned char*)out)[threadIdx.x] = s[threadIdx.x] + h[threadIdx.x];
}
//// 1 x 32: a word holds other threads' bytes
__global__ void k(int* out) {
    out[threadIdx.x] = 0;
    __syncthreads();
    ((char*)out)[threadIdx.x] = 1;      // race, barrier
    if (threadIdx.x == 0) out[40] = out[0];     // race
}
//// 1 x 32: a byte of another thread's long
__global__ void k(long long* out) {
    out[threadIdx.x] = 1;               // race, barrier
    if (threadIdx.x == 0) out[40] = ((char*)out)[15];   // race
}
//// 1 x 32: fields are apart
struct Pair { int a, b; };
__global__ void k(int* out) {
    __shared__ Pair p[16];
    if (threadIdx.x % 2) p[threadIdx.x / 2].a = 1; else p[threadIdx.x / 2].b = 2;
    __syncthreads();
    Pair mine = p[threadIdx.x / 2];
    out[threadIdx.x] = mine.a + mine.b;
}
//// 1 x 32: a buffer that is written through a chosen pointer
__global__ void k(int* a, int* out) {
    int* to = threadIdx.x ? out : a;
    int seen = a[0];                    // race, barrier
    to[threadIdx.x] = seen + 1;         // race
}
//// 1 x 32: or through a parameter that has moved
__global__ void k(int* a, int* out) {
    int seen = a[0];                    // race
    if (threadIdx.x == 0) out = a;      // barrier
    out[threadIdx.x] = seen + 1;        // race
}
//// 2 x 32: a variable of the device
__device__ int count;
__global__ void k() {
    if (threadIdx.x == 0) count++;      // race
}
//// 1 x 64: what a thread wrote before it returned is there after the barrier
__global__ void k(int* out) {
    __shared__ int s[64];
    s[threadIdx.x] = 1;
    if (threadIdx.x >= 20) return;
    __syncthreads();
    out[threadIdx.x] = s[threadIdx.x + 30];
}
//// 4 x 32: the last block adds up, and resets the counter
__device__ unsigned arrived;
__global__ void k(int* part, int* out) {
    __shared__ bool last;
    if (threadIdx.x == 0) {
        part[blockIdx.x] = blockIdx.x;
        __threadfence();
        last = atomicInc(&arrived, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (last && threadIdx.x < 4) atomicAdd(out, part[threadIdx.x]);
    if (last && threadIdx.x == 0) arrived = 0;
}
//// 4 x 64: every thread fences, and one of them tells
__global__ void k(int* part, int* count, int* out) {
    __shared__ bool last;
    part[blockIdx.x * 64 + threadIdx.x] = 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) last = atomicAdd(count, 1) == 3;
    __syncthreads();
    if (last) out[threadIdx.x] = part[threadIdx.x] + part[130];
}
//// 4 x 64: one thread fences for all, after a barrier
__global__ void k(int* part, int* count, int* out) {
    part[blockIdx.x * 64 + threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x > 0) return;
    __threadfence();
    if (atomicAdd(count, 1) == 3) *out = part[50] + part[130];
}
//// 4 x 1: an atomic without a fence
__global__ void k(int* part, int* count, int* out) {
    part[blockIdx.x] = 1;               // race
    if (atomicAdd(count, 1) == 3) *out = part[0];   // race
}
//// 4 x 1: a fence without an atomic
__global__ void k(int* part, int* out) {
    part[blockIdx.x] = 1;               // race
    __threadfence();
    if (blockIdx.x == 3) *out = part[0];            // race
}
//// 4 x 1: a write after the fence
__global__ void k(int* part, int* count, int* out) {
    __threadfence();
    part[blockIdx.x] = 1;               // race
    if (atomicAdd(count, 1) == 3) *out = part[0];   // race
}
//// 2 x 64: a lock, taken and released inside the loop
__global__ void k(int* lock, int* out) {
    for (bool done = false; !done;) {
        if (atomicCAS(lock, 0, 1) == 0) {
            *out += 1;
            __threadfence();
            atomicExch(lock, 0);
            done = true;
        }
    }
}
//// 1 x 32: a bad write races with nothing
__global__ void k(int* out) {
    out[-1] = threadIdx.x;              // out_of_bounds
}
//// 1 x 32: a tile's sync orders that tile only
namespace cg = cooperative_groups;
__global__ void k(int* out) {
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    out[threadIdx.x] = 1;               // race
    tile.sync();                        // barrier
    out[32 + threadIdx.x] = out[threadIdx.x ^ 8];   // race
}
//// 1 x 128: a reduction with no barrier at all, and nothing is called unset
__global__ void k(const int* in, int* out) {
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = in[t];                       // race, barrier
    for (int d = 64; d > 0; d /= 2) {
        if (t < d) s[t] += s[t + d];    // race, barrier
    }
    if (t == 0) *out = s[0];
}
