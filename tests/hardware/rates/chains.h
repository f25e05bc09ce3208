// An operation's two costs: the cycles of a full multiprocessor that a warp's use of it takes, and
// the cycles until its result is there.
#pragma once
#include "timing.h"

template <int CHAINS, class T, class Step> __global__ void chains(T* cells, int rounds, Step step) {
    T a = cells[threadIdx.x % 32], b = cells[32 + threadIdx.x % 32], x[CHAINS];
    for (int c = 0; c < CHAINS; c++) x[c] = cells[64 + c + threadIdx.x % 32];
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int k = 0; k < 16; k++)
#pragma unroll
            for (int c = 0; c < CHAINS; c++) x[c] = step(x[c], a, b);
    }
    for (int c = 0; c < CHAINS; c++) cells[128 + c] = x[c];
}

struct Cost { double cycles, latency; };

// `step(x, 0, value)` must give `value` again, in a way that the compiler cannot see.
template <class T, int CHAINS = 2, class Step> Cost cost_of(T value, Step step) {
    static T* cells = zeros<T>(256);
    T given[128] = {};
    std::fill(given + 32, given + 128, value);
    cudaMemcpy(cells, given, sizeof given, cudaMemcpyHostToDevice);
    auto full = [&](int rounds) { chains<CHAINS><<<MULTIPROCESSORS * 8, 256>>>(cells, rounds, step); };
    auto lone = [&](int rounds) { chains<1><<<1, 32>>>(cells, rounds, step); };
    return {cycles_each(64, full) / (64 * 16 * CHAINS), cycles_each(512, lone) / 16};
}

inline void report(const char* name, Cost cost, Cost without = {}) {
    printf("%s.cycles,%.4g\n", name, cost.cycles - without.cycles);
    printf("%s.latency,%.4g\n", name, cost.latency - without.latency);
}
