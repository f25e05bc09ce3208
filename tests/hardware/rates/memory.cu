// L2, the memory behind it, and atomics there.
#include "timing.h"

enum Kind { READ, WRITE, ADD };

// A warp's lanes are `stride` words apart. The warps sweep `words` together, again and again.
template <Kind KIND, class T>
__global__ void sweep(T* cells, unsigned words, unsigned stride, int rounds) {
    unsigned at = (blockIdx.x * blockDim.x + threadIdx.x) * stride;
    unsigned step = gridDim.x * blockDim.x * stride;
    T total = 0;
#pragma unroll 8
    for (int k = 0; k < rounds; k++, at += step) {
        T* cell = cells + (at & (words - 1));
        if (KIND == READ) total += __ldcg(cell);
        if (KIND == WRITE) *cell = k;
        if (KIND == ADD) atomicAdd(cell, T(k));
    }
    if (total == 1) cells[0] = 0;
}

__global__ void link(char** cells, unsigned count) {
    for (unsigned i = blockIdx.x * 256 + threadIdx.x; i < count; i += gridDim.x * 256)
        cells[i * 16ull] = (char*)&cells[(i + 33) % count * 16ull];
}
__global__ void chase(char** at, char** out, int rounds) {
#pragma unroll 8
    for (int k = 0; k < rounds; k++) at = (char**)__ldca((unsigned long long*)at);
    *out = (char*)at;
}
__global__ void atomic_chase(int* cells, int rounds) {
    int at = threadIdx.x;
    for (int k = 0; k < rounds; k++) at = atomicAdd(cells + at, 0);
}

const unsigned IN_L2 = 1 << 22, PAST_L2 = 1 << 29;
float* cells;

// Of one access of one warp.
template <Kind KIND, class T = float> double each(int blocks, unsigned words, unsigned stride, int rounds) {
    auto work = [&](int n) { sweep<KIND><<<blocks, 1024>>>((T*)cells, words, stride, n); };
    return nanoseconds_each(rounds, work) / (blocks * 32);
}

// `evicts` if nothing is to be left in L2 from the run before.
double latency(unsigned lines, int rounds, bool evicts) {
    link<<<1024, 256>>>((char**)cells, lines);
    return cycles_each(rounds, [&](int n) {
        if (evicts) cudaMemsetAsync(cells + PAST_L2 / 2, 0, 256 << 20);
        chase<<<1, 1>>>((char**)cells, (char**)cells + 1, n);
    });
}

int main() {
    cells = zeros<float>(PAST_L2);
    int all = 2 * MULTIPROCESSORS;
    double clock = cycles_per_ns();
    report("l2_read_sector_cycles", clock * each<READ>(1, IN_L2, 8, 1024) / 32);
    report("l2_read_request_cycles", clock * each<READ>(1, IN_L2, 32, 1024) / 32);
    report("l2_write_sector_cycles", clock * each<WRITE>(1, IN_L2, 1, 1024) / 4);
    report("l2_write_request_cycles", clock * each<WRITE>(1, IN_L2, 32, 1024) / 32);
    report("l2_read_sectors_per_ns", 32 / each<READ>(all, IN_L2, 8, 256));
    report("l2_read_requests_per_ns", 32 / each<READ>(all, IN_L2, 40, 256));
    report("l2.whole_sectors_written_per_ns", 4 / each<WRITE>(all, IN_L2, 1, 256));
    report("l2_write_sectors_per_ns", 32 / each<WRITE>(all, IN_L2, 8, 256));
    report("l2_write_requests_per_ns", 32 / each<WRITE>(all, IN_L2, 40, 256));
    report("dram_bytes_per_ns", 256 / each<READ, double>(all, PAST_L2 / 2, 1, 512));
    report("dram.every_second_sector_per_ns", 32 / each<READ>(all, PAST_L2, 16, 64));
    report("dram.write_bytes_per_ns", 128 / each<WRITE>(all, PAST_L2, 1, 1024));
    report("atomic_ns", each<ADD, int>(all, 1, 1, 8) / 32);
    report("float_atomic_ns", each<ADD>(all, 1, 1, 8) / 32);
    // These show how many neighbouring words share one part of L2.
    for (unsigned words : {32, 64, 128, 256, 512})
        printf("atomic.warp_on_%u_words_ns,%.4g\n", words, each<ADD, int>(all, words, 1, 8));
    report("atomic.in_order_per_ns", 4 / each<ADD>(all, IN_L2, 1, 256));
    report("atomic.scattered_per_ns", 32 / each<ADD>(all, IN_L2, 40503, 64));
    cudaMemset(cells, 0, 4096);
    report("atomic.latency", cycles_each(1024, [&](int n) { atomic_chase<<<1, 1>>>((int*)cells, n); }));
    report("l1_latency", latency(64, 8192, false));
    report("l2_latency", latency(8192, 16384, false));
    report("dram_latency", latency(1 << 18, 2048, true));
}
