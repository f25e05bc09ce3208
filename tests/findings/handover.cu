//// 4 x 1: a fence and an atomic that nobody waits for => the second thread must wait
__global__ void k(int* out) {
    *out += blockIdx.x + 1;             // race
    __threadfence();
    atomicAdd(out, 0);                  // race
}
//// 4 x 1: nor does a volatile read wait, if nothing depends on it
__global__ void k(int* out) {
    *(volatile int*)out += 1;           // race
    __threadfence();
    atomicAdd(out, 0);                  // race
}
//// 4 x 1: nor an atomic whose result is only added to
__global__ void k(int* out) {
    *out = atomicAdd(out, 0) + 1;       // race
    __threadfence();
    atomicAdd(out, 0);                  // race
}
//// 4 x 1: a lock that is not checked => look at the result of `atomicCAS(lock, 0, 1)` on line 2
__global__ void k(int* lock, int* out) {
    atomicCAS(lock, 0, 1);
    __threadfence();
    *out += 1;                          // race
    __threadfence();
    atomicExch(lock, 0);
}
//// 2 x 64: its result is kept, and forgotten => look at the result of
__global__ void k(int* lock, int* out) {
    if (threadIdx.x % 32 != 0) return;
    int old = atomicExch(lock, 1);
    bool is_mine = old == 0;
    *out += 1;                          // race
    __threadfence();
    atomicExch(lock, 0);
}
//// 4 x 1: a block's fence, across blocks => does not reach other blocks
__global__ void k(int* lock, int* out) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
    *out += 1;                          // race
    __threadfence_block();
    atomicExch(lock, 0);
}
//// 1 x 96: a block's fence, within one
__global__ void k(int* lock, int* out) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    *out += 1;
    __threadfence_block();
    atomicExch(lock, 0);
}
//// 3 x 64: the system's fence, and none after the lock is taken
__global__ void k(int* lock, int* out) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    *out += 1;
    __threadfence_system();
    atomicCAS(lock, 1, 0);
}
//// 4 x 1: a lock with no fence => put a `__threadfence()` between the work and
__global__ void k(int* lock, int* out) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    *out += 1;                          // race
    atomicExch(lock, 0);
}
//// 4 x 1: or with one only where it is taken => put a `__threadfence()` between the work and
__global__ void k(int* lock, volatile int* out) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
    *out += 1;                          // race
    atomicExch(lock, 0);
}
//// 2 x 1: test, and then set => test and set it in one step
__global__ void k(int* lock, int* out) {
    while (atomicAdd(lock, 0) != 0) {}
    atomicExch(lock, 1);
    __threadfence();
    *out += 1;                          // race
    __threadfence();
    atomicExch(lock, 0);
}
//// 1 x 32: all lanes pass the test at once => test and set it in one step
__global__ void k(int* lock, int* out) {
    while (*(volatile int*)lock != 0) {}
    atomicExch(lock, 1);
    *out += 1;                          // race
    __threadfence();
    atomicExch(lock, 0);
}
//// 2 x 1: a lock that is only volatile
__global__ void k(volatile int* lock, int* out) {
    while (*lock != 0) {}
    *lock = 1;                          // race
    __threadfence();
    *out += 1;                          // race
    __threadfence();
    *lock = 0;                          // race
}
//// 1 x 32: an `if` in place of the loop
__global__ void k(int* lock, int* out) {
    if (atomicCAS(lock, 0, 1) != 0) doWork(10);
    *out += 1;                          // race
    __threadfence();
    atomicExch(lock, 0);
}
//// 2 x 32: a lock in shared memory keeps out no other block
__global__ void k(int* out) {
    __shared__ int lock;
    if (threadIdx.x == 0) lock = 0;
    __syncthreads();
    while (atomicCAS(&lock, 0, 1) != 0) {}
    *out += 1;                          // race
    __threadfence();
    atomicExch(&lock, 0);
}
//// 4 x 1: each block has a lock of its own
__global__ void k(int* lock, int* out) {
    while (atomicCAS(&lock[blockIdx.x], 0, 1) != 0) {}
    *out += 1;                          // race
    __threadfence();
    atomicExch(&lock[blockIdx.x], 0);
}
//// 4 x 1: a read before the lock is taken
__global__ void k(int* lock, int* out) {
    int old = *out;                     // race
    while (atomicCAS(lock, 0, 1) != 0) {}
    *out = old + 1;                     // race
    __threadfence();
    atomicExch(lock, 0);
}
//// 2 x 32: one thread takes the lock, and all go in
__global__ void k(int* lock, int* out) {
    if (threadIdx.x == 0) while (atomicCAS(lock, 0, 1) != 0) {}
    out[threadIdx.x] += 1;              // race
    __syncthreads();
    __threadfence();
    if (threadIdx.x == 0) atomicExch(lock, 0);
}
//// 3 x 64: they go in after a barrier
__global__ void k(int* lock, int* out) {
    if (threadIdx.x == 0) while (atomicCAS(lock, 0, 1) != 0) {}
    __syncthreads();
    out[threadIdx.x] += 1;
    __syncthreads();
    __threadfence();
    if (threadIdx.x == 0) atomicExch(lock, 0);
}
//// 2 x 64: a warp goes in after a `__syncwarp`
__global__ void k(int* lock, int* out) {
    int lane = threadIdx.x % 32;
    if (lane == 0) while (atomicCAS(lock, 0, 1) != 0) {}
    __syncwarp();
    out[lane] += 1;
    __threadfence();
    __syncwarp();
    if (lane == 0) atomicExch(lock, 0);
}
//// 2 x 32: and so does a tile
namespace cg = cooperative_groups;
__global__ void k(int* lock, int* out) {
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    if (tile.thread_rank() == 0) while (atomicCAS(lock, 0, 1) != 0) {}
    tile.sync();
    out[tile.thread_rank()] += 1;
    tile.sync();
    __threadfence();
    if (tile.thread_rank() == 0) atomicExch(lock, 0);
}
//// 4 x 32: the last warp hears of its ticket by a shuffle
__global__ void k(int* part, int* count, int* out) {
    int ticket = 0;
    part[blockIdx.x * 32 + threadIdx.x] = 1;
    __syncwarp();
    __threadfence();
    if (threadIdx.x == 0) ticket = atomicAdd(count, 1);
    if (__shfl_sync(~0u, ticket, 0) == 3) out[threadIdx.x] = part[threadIdx.x];
}
//// 3 x 64: every thread draws a ticket, and the last one tidies up
__global__ void k(int* part, int* count, int* out) {
    part[blockIdx.x * 64 + threadIdx.x] = 1;
    __threadfence();
    if (atomicAdd(count, 1) != 191) return;
    for (int i = 0; i < 192; i++) *out += part[i];
    *count = 0;
}
//// 4 x 1: the block with the highest number need not be the last => must wait
__global__ void k(int* part, int* count, int* out) {
    part[blockIdx.x] = 1;               // race
    __threadfence();
    atomicAdd(count, 1);
    if (blockIdx.x == 3) *out = part[0];            // race
}
//// 4 x 1: nor may it clear the counter
__global__ void k(int* count) {
    __threadfence();
    atomicAdd(count, 1);                // race
    if (blockIdx.x == 3) *count = 0;    // race
}
//// 4 x 64: the ticket is drawn before the other threads have written
__global__ void k(int* part, int* count, int* out) {
    part[blockIdx.x * 64 + threadIdx.x] = 1;        // race
    __threadfence();
    if (threadIdx.x == 0 && atomicAdd(count, 1) == 3) *out = part[40];   // race
}
//// 4 x 1: the last block reads a sum of atomics, and clears it
__global__ void k(int* sum, int* count, int* out) {
    atomicAdd(sum, 5);
    __threadfence();
    if (atomicAdd(count, 1) == 3) {
        *out = *sum;
        *sum = 0;
    }
}
//// 16 x 1: tickets on two levels, with one fence
__global__ void k(int* part, int* count, int* out) {
    part[blockIdx.x] = 1;
    __threadfence();
    if (atomicAdd(&count[1 + blockIdx.x / 4], 1) == 3 && atomicAdd(count, 1) == 3) {
        for (int i = 0; i < 16; i++) *out += part[i];
    }
}
//// 2 x 64: a block's fence is carried further by another thread's wider one
__global__ void k(int* data, int* flags, int* out) {
    if (blockIdx.x == 0 && threadIdx.x == 32) {
        *data = 7;
        __threadfence_block();
        atomicExch(&flags[0], 1);
    } else if (threadIdx.x == 0) {
        while (atomicAdd(&flags[blockIdx.x], 0) == 0) {}
        if (blockIdx.x == 1) *out = *data;
        __threadfence();
        atomicExch(&flags[1], 1);
    }
}
//// 2 x 1: a wait for the wrong flag
__global__ void k(int* data, int* flags, int* out) {
    if (blockIdx.x == 0) {
        atomicExch(&flags[0], 1);
        *data = 7;                      // race
        __threadfence();
        atomicExch(&flags[1], 1);
    } else {
        while (atomicAdd(&flags[0], 0) == 0) {}
        *out = *data;                   // race
    }
}
//// 40 x 1: a chain of volatile flags, longer than a thread's memory of them
__global__ void k(volatile int* done, int* sums) {
    int b = blockIdx.x;
    if (b > 0) while (done[b - 1] == 0) {}
    sums[b] = b == 0 ? 1 : sums[b - 1] + sums[0];
    __threadfence();
    done[b] = 1;
}
//// 1 x 64: a volatile flag that is polled before it is set
__global__ void k(volatile int* flag, int* data, int* out) {
    if (threadIdx.x == 63) {
        *data = 7;
        __threadfence();
        *flag = 1;
    } else {
        for (bool is_done = false; !is_done;) {
            if (*flag != 0) is_done = true;
        }
        out[threadIdx.x] = *data;
    }
}
//// 2 x 1: one with no fence => put a `__threadfence()`
__global__ void k(volatile int* flag, int* data, int* out) {
    if (blockIdx.x == 0) {
        *data = 7;                      // race
        *flag = 1;                      // race
    } else {
        while (*flag == 0) {}           // race
        *out = *data;                   // race
    }
}
//// 2 x 1: one that is set too early
__global__ void k(volatile int* flag, int* data, int* out) {
    if (blockIdx.x == 0) {
        __threadfence();
        *flag = 1;
        *data = 7;                      // race
    } else {
        while (*flag == 0) {}
        *out = *data;                   // race
    }
}
//// 2 x 1: a flag that is not volatile
__global__ void k(int* flag, int* data, int* out) {
    if (blockIdx.x == 0) {
        __threadfence();
        *flag = 1;                      // race
    } else {
        while (*flag == 0) {}           // race
    }
}
//// 2 x 1: a plain read waits too, with a fence in its loop
__global__ void k(int* flag, int* data, int* out) {
    if (blockIdx.x == 0) {
        *data = 7;
        __threadfence();
        atomicExch(flag, 1);
    } else {
        while (*flag == 0) __threadfence();
        *out = *data;
    }
}
//// 2 x 64: a lock that is freed by a volatile store
__global__ void k(int* lock, int* out) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    *out += 1;
    __threadfence();
    *(volatile int*)lock = 0;
}
//// 2 x 32: tickets that are served by a volatile store
__global__ void k(int* next, volatile int* serving, int* out) {
    int ticket = atomicAdd(next, 1);
    while (*serving != ticket) {}
    *out += 1;
    __threadfence();
    *serving = *serving + 1;
}
//// 1 x 64: a slot that is marked busy, and handed back and forth
__global__ void k(int* state, int* slot) {
    if (threadIdx.x % 32 != 0) return;
    int side = threadIdx.x / 32;
    for (int i = 0; i < 10; i++) {
        while (atomicAdd(state, 0) != side) {}
        atomicExch(state, 2);
        *slot += 1;
        __threadfence();
        atomicExch(state, 1 - side);
    }
}
//// 2 x 8: more locks, and more often, than a thread remembers
__global__ void k(int* locks, int* bins) {
    for (int i = 0; i < 30; i++) {
        int bin = (threadIdx.x * 3 + i * 7) % 20;
        while (atomicCAS(&locks[bin], 0, 1) != 0) {}
        bins[bin] += 1;
        __threadfence();
        atomicExch(&locks[bin], 0);
    }
}
//// 8 x 1: a list whose head is only taken for an index
__global__ void k(int* head, int* values, int* out) {
    values[blockIdx.x + 1] = 5;
    __threadfence();
    out[blockIdx.x] = values[atomicExch(head, blockIdx.x + 1)];
}
//// 3 x 1: a wide flag, of which a half is polled
__device__ unsigned long long flag;
__global__ void k(int* out) {
    while (((volatile unsigned*)&flag)[1] != blockIdx.x) {}
    *out += 1;
    __threadfence();
    atomicAdd(&flag, 1ull << 32);
}
//// 3 x 1: a lock that is tried in a recursion
__device__ int attempt(int* lock, int depth) {
    return depth > 0 ? attempt(lock, depth - 1) : atomicCAS(lock, 0, 1);
}
__global__ void k(int* lock, int* out) {
    while (attempt(lock, 2) != 0) {}
    *out += 1;
    __threadfence();
    atomicExch(lock, 0);
}
//// 3 x 1: an `atomic_ref` for a block, across blocks => does not reach other blocks
#include <cuda/atomic>
__global__ void k(int* lock, int* out) {
    cuda::atomic_ref<int, cuda::thread_scope_block> flag(*lock);
    while (flag.exchange(1) != 0) {}
    *out += 1;                          // race
    flag.store(0);
}
//// 1 x 64: and within one
#include <cuda/atomic>
__global__ void k(int* lock, int* out) {
    cuda::atomic_ref<int, cuda::thread_scope_block> flag(*lock);
    while (flag.exchange(1) != 0) {}
    *out += 1;
    flag.store(0);
}
//// 2 x 1: one worker marks itself busy and idle again, and another thread waits for that
__global__ void k(int* state, int* begun, int* data, int* out) {
    if (blockIdx.x == 1) {
        while (atomicAdd(begun, 0) == 0) {}
        while (atomicAdd(state, 0) != 0) {}
        *out = *data;
    } else if (atomicAdd(state, 0) == 0) {
        atomicExch(state, 1);
        __threadfence();
        atomicExch(begun, 1);
        *data = 7;
        __threadfence();
        atomicExch(state, 0);
    }
}
//// 8 x 1: flags of a byte each, with two states
__device__ volatile char state[8];
__global__ void k(int* out) {
    int b = blockIdx.x;
    if (b > 0) while (state[b - 1] != 2) {}
    state[b] = 1;
    *out += 1;
    __threadfence();
    state[b] = 2;
}
//// 1 x 64: a counter is cleared, with a fence where a barrier belongs
__global__ void k(int* out) {
    __shared__ int n;
    if (threadIdx.x == 0) n = 0;        // race
    __threadfence_block();              // barrier
    out[atomicAdd(&n, 1)] = 1;          // race
}
//// 4 x 1: the first block clears the counter of tickets
__global__ void k(int* count, int* out) {
    if (blockIdx.x == 0) *count = 0;    // race
    out[blockIdx.x] = 1;
    __threadfence();
    if (atomicAdd(count, 1) == 3) out[9] = out[0];  // race
}
//// 4 x 1: or the lock
__global__ void k(int* lock, int* out) {
    if (blockIdx.x == 0) *lock = 0;     // race
    while (atomicCAS(lock, 0, 1) != 0) {}  // race
    *out += 1;
    __threadfence();
    atomicExch(lock, 0);
}
