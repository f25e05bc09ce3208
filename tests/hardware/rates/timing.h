// What the measurements share. Each prints lines of `name,value`.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>

inline cudaDeviceProp device() {
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    return properties;
}
inline const int MULTIPROCESSORS = device().multiProcessorCount;

inline void check() {
    cudaDeviceSynchronize();
    if (cudaError_t error = cudaGetLastError()) {
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
        exit(1);
    }
}

template <class T> T* zeros(size_t count) {
    T* memory;
    cudaMalloc(&memory, count * sizeof(T));
    cudaMemset(memory, 0, count * sizeof(T));
    return memory;
}

// The median of five runs, after one that warms up.
template <class Work> double nanoseconds(Work work) {
    cudaEvent_t start, end;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    float times[6];
    for (float& time : times) {
        cudaEventRecord(start);
        work();
        cudaEventRecord(end);
        check();
        cudaEventElapsedTime(&time, start, end);
    }
    std::sort(times + 1, times + 6);
    return times[3] * 1e6;
}

// Of one round: the difference between two lengths leaves out the launch.
template <class Work> double nanoseconds_each(int rounds, Work work) {
    return (nanoseconds([&] { work(2 * rounds); }) - nanoseconds([&] { work(rounds); })) / rounds;
}

static __global__ void spin(int cycles) {
    for (long long start = clock64(); clock64() - start < cycles;) {}
}
inline double cycles_per_ns() {
    static double rate = 1 / nanoseconds_each(20000000, [](int cycles) { spin<<<1, 1>>>(cycles); });
    return rate;
}

template <class Work> double cycles_each(int rounds, Work work) {
    double rate = cycles_per_ns();
    return rate * nanoseconds_each(rounds, work);
}

inline void report(const char* name, double value) { printf("%s,%.8g\n", name, value); }
