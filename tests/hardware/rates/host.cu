// What the device says of itself, the starting of blocks, calls of the runtime, and copies.
#include "timing.h"
#include <chrono>

__global__ void nothing() {}

template <class Work> double host_nanoseconds(int rounds, Work work) {
    auto start = std::chrono::steady_clock::now();
    for (int k = 0; k < rounds; k++) work();
    std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
    check();
    return taken.count() / rounds;
}

int main() {
    cudaDeviceProp it = device();
    report("multiprocessors", it.multiProcessorCount);
    report("most_warps", it.maxThreadsPerMultiProcessor / it.warpSize);
    report("most_blocks", it.maxBlocksPerMultiProcessor);
    report("registers", it.regsPerMultiprocessor);
    report("shared_bytes", it.sharedMemPerMultiprocessor);
    report("reserved_shared_bytes", it.reservedSharedMemPerBlock);
    report("l2_bytes", it.l2CacheSize);
    cycles_per_ns();
    report("block_ns", nanoseconds_each(1 << 20, [](int n) { nothing<<<n, 32>>>(); }));
    report("block.of_256_ns", nanoseconds_each(1 << 20, [](int n) { nothing<<<n, 256>>>(); }));
    report("block.of_1024_ns", nanoseconds_each(1 << 20, [](int n) { nothing<<<n, 1024>>>(); }));

    const int BYTES = 32 << 20;
    char *near = zeros<char>(2 * BYTES), *pageable = (char*)malloc(2 * BYTES), *pinned;
    std::fill(pageable, pageable + 2 * BYTES, 1);
    cudaMallocHost(&pinned, 2 * BYTES);
    auto copy = [&](char* from) { return [=](int n) { cudaMemcpyAsync(near, from, n, cudaMemcpyHostToDevice); }; };
    report("pinned_bytes_per_ns", 1 / nanoseconds_each(BYTES, copy(pinned)));
    report("pageable_bytes_per_ns", 1 / nanoseconds_each(BYTES, copy(pageable)));
    report("copy_ns", nanoseconds_each(200, [&](int n) { while (n--) copy(pinned)(4); }));
    cudaEvent_t event;
    cudaEventCreate(&event);
    report("call_ns", host_nanoseconds(500, [&] { cudaEventRecord(event); }));
    report("host.synchronize_ns", host_nanoseconds(500, [&] { cudaDeviceSynchronize(); }));
    report("host.launch_ns", host_nanoseconds(500, [&] { nothing<<<1, 32>>>(); }));
    report("host.round_trip_ns", host_nanoseconds(500, [&] { nothing<<<1, 32>>>(); cudaDeviceSynchronize(); }));
    report("host.timed_launch_ns", nanoseconds([] { nothing<<<1, 32>>>(); }));
}
