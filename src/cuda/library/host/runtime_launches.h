// Launches, a kernel's attributes, and occupancy.
#define cudaOccupancyDefault 0

enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout
};
enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1 = 0,
    cudaSharedmemCarveoutMaxShared = 100
};
struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
    int maxDynamicSharedSizeBytes, preferredShmemCarveout;
};

extern "C" void __cuda_configure(unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y, unsigned block_z,
                                 size_t shared, cudaStream_t stream);
extern "C" cudaError_t __cuda_launch(const void* kernel, void** arguments);
extern "C" cudaError_t __cuda_describe_kernel(const void* kernel, size_t* five_figures);
extern "C" cudaError_t __cuda_allow_shared(const void* kernel, int bytes);

// What `<<<...>>>` calls, before the kernel.
inline void __push_launch(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0) {
    __cuda_configure(grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, stream);
}

template <class K>
cudaError_t cudaLaunchKernel(K* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0,
                             cudaStream_t stream = 0) {
    __push_launch(grid, block, shared, stream);
    return __cuda_launch((const void*)kernel, arguments);
}
template <class K>
cudaError_t cudaLaunchCooperativeKernel(K* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared = 0, cudaStream_t stream = 0) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

template <class K> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* result, K* kernel) {
    // Only nvcc knows. This is the most that leaves a multiprocessor room for all its threads.
    const int registers = 32;
    size_t its[5];
    if (cudaError_t error = __cuda_describe_kernel((const void*)kernel, its)) return error;
    cudaFuncAttributes all = {its[0], its[1], its[2], (int)its[3], registers, 90, 90, 0,
                              (int)its[4], cudaSharedmemCarveoutDefault};
    return __cuda_give(result, all);
}
template <class K> cudaError_t cudaFuncSetAttribute(K* kernel, cudaFuncAttribute which, int value) {
    if (which != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    return __cuda_allow_shared((const void*)kernel, value);
}
template <class K> cudaError_t cudaFuncSetCacheConfig(K*, cudaFuncCache) { return cudaSuccess; }
template <class K> cudaError_t cudaFuncSetSharedMemConfig(K*, cudaSharedMemConfig) {
    return cudaSuccess;
}

inline int __cuda_resident_blocks(const cudaFuncAttributes& kernel, int threads, size_t dynamic) {
    const cudaDeviceProp& device = __cuda_properties();
    if (threads > kernel.maxThreadsPerBlock || dynamic > (size_t)kernel.maxDynamicSharedSizeBytes)
        return 0;
    const size_t granule = 128;
    size_t shared = kernel.sharedSizeBytes + dynamic + device.reservedSharedMemPerBlock;
    shared = (shared + granule - 1) / granule * granule;
    int by_shared = device.sharedMemPerMultiprocessor / shared;
    int by_warps = device.maxThreadsPerMultiProcessor / ((threads + 31) / 32 * 32);
    int blocks = by_shared < by_warps ? by_shared : by_warps;
    return blocks < device.maxBlocksPerMultiProcessor ? blocks : device.maxBlocksPerMultiProcessor;
}

template <class K>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, K kernel, int threads,
                                                          size_t dynamic) {
    cudaFuncAttributes attributes;
    if (cudaError_t error = cudaFuncGetAttributes(&attributes, kernel)) return error;
    if (threads <= 0)
        return __cuda_fail(cudaErrorInvalidValue, "a block has no threads",
                           "pass the size of a block", blocks, sizeof *blocks);
    return __cuda_give(blocks, __cuda_resident_blocks(attributes, threads, dynamic));
}
template <class K>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, K kernel,
                                                                   int threads, size_t dynamic,
                                                                   unsigned) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, dynamic);
}

// The largest block of those with which most threads are resident.
template <class Shared, class K>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* grid, int* block, K kernel,
                                                           Shared shared_for, int limit = 0) {
    cudaFuncAttributes attributes;
    if (cudaError_t error = cudaFuncGetAttributes(&attributes, kernel)) return error;
    if (limit <= 0 || limit > attributes.maxThreadsPerBlock) limit = attributes.maxThreadsPerBlock;
    int best_blocks = 0, best_threads = 0;
    for (int threads = limit; threads > 0; threads = (threads - 1) / 32 * 32) {
        int blocks = __cuda_resident_blocks(attributes, threads, shared_for(threads));
        if (blocks * threads > best_blocks * best_threads) {
            best_blocks = blocks;
            best_threads = threads;
        }
    }
    *grid = best_blocks * __cuda_properties().multiProcessorCount;
    *block = best_threads;
    return cudaSuccess;
}
template <class K>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, K kernel, size_t dynamic = 0,
                                               int limit = 0) {
    auto shared_for = [dynamic](int) { return dynamic; };
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid, block, kernel, shared_for, limit);
}
