// What the device says of itself, the starting of blocks, and copies.
#include "timing.h"

__global__ void nothing() {}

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

    const int BYTES = 32 << 20;
    char *near = zeros<char>(2 * BYTES), *pageable = (char*)malloc(2 * BYTES), *pinned;
    std::fill(pageable, pageable + 2 * BYTES, 1);
    cudaMallocHost(&pinned, 2 * BYTES);
    auto copy = [&](char* from) { return [=](int n) { cudaMemcpyAsync(near, from, n, cudaMemcpyHostToDevice); }; };
    report("pinned_bytes_per_ns", 1 / nanoseconds_each(BYTES, copy(pinned)));
    report("pageable_bytes_per_ns", 1 / nanoseconds_each(BYTES, copy(pageable)));
    report("copy_ns", nanoseconds_each(200, [&](int n) { while (n--) copy(pinned)(4); }));
    report("launch.between_events_ns", nanoseconds([] { nothing<<<1, 32>>>(); }));
}
