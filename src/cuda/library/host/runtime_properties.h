// What the device says of itself: an H200's figures, under our own name.
struct CUuuid_st { char bytes[16]; };
typedef CUuuid_st cudaUUID_t;

// The last eight are gone from CUDA 13, but older programs print them.
#define PROPERTIES(X) \
    X(size_t, totalGlobalMem, 150109880320) \
    X(size_t, sharedMemPerBlock, 49152) \
    X(int, regsPerBlock, 65536) \
    X(int, warpSize, 32) \
    X(size_t, memPitch, 2147483647) \
    X(int, maxThreadsPerBlock, 1024) \
    X(int, maxThreadsDim[3], {1024, 1024, 64}) \
    X(int, maxGridSize[3], {2147483647, 65535, 65535}) \
    X(size_t, totalConstMem, 65536) \
    X(int, major, 9) \
    X(int, minor, 0) \
    X(size_t, textureAlignment, 512) \
    X(size_t, texturePitchAlignment, 32) \
    X(int, multiProcessorCount, 132) \
    X(int, integrated, 0) \
    X(int, canMapHostMemory, 1) \
    X(int, maxTexture1D, 131072) \
    X(int, maxTexture1DMipmap, 32768) \
    X(int, maxTexture2D[2], {131072, 65536}) \
    X(int, maxTexture2DMipmap[2], {32768, 32768}) \
    X(int, maxTexture2DLinear[3], {131072, 65000, 2097120}) \
    X(int, maxTexture2DGather[2], {32768, 32768}) \
    X(int, maxTexture3D[3], {16384, 16384, 16384}) \
    X(int, maxTexture3DAlt[3], {8192, 8192, 32768}) \
    X(int, maxTextureCubemap, 32768) \
    X(int, maxTexture1DLayered[2], {32768, 2048}) \
    X(int, maxTexture2DLayered[3], {32768, 32768, 2048}) \
    X(int, maxTextureCubemapLayered[2], {32768, 2046}) \
    X(int, maxSurface1D, 32768) \
    X(int, maxSurface2D[2], {131072, 65536}) \
    X(int, maxSurface3D[3], {16384, 16384, 16384}) \
    X(int, maxSurface1DLayered[2], {32768, 2048}) \
    X(int, maxSurface2DLayered[3], {32768, 32768, 2048}) \
    X(int, maxSurfaceCubemap, 32768) \
    X(int, maxSurfaceCubemapLayered[2], {32768, 2046}) \
    X(size_t, surfaceAlignment, 512) \
    X(int, concurrentKernels, 1) \
    X(int, ECCEnabled, 1) \
    X(int, pciBusID, 0) \
    X(int, pciDeviceID, 6) \
    X(int, pciDomainID, 0) \
    X(int, tccDriver, 0) \
    X(int, asyncEngineCount, 3) \
    X(int, unifiedAddressing, 1) \
    X(int, memoryBusWidth, 6016) \
    X(int, l2CacheSize, 62914560) \
    X(int, persistingL2CacheMaxSize, 39321600) \
    X(int, maxThreadsPerMultiProcessor, 2048) \
    X(int, streamPrioritiesSupported, 1) \
    X(int, globalL1CacheSupported, 1) \
    X(int, localL1CacheSupported, 1) \
    X(size_t, sharedMemPerMultiprocessor, 233472) \
    X(int, regsPerMultiprocessor, 65536) \
    X(int, managedMemory, 1) \
    X(int, isMultiGpuBoard, 0) \
    X(int, multiGpuBoardGroupID, 0) \
    X(int, hostNativeAtomicSupported, 0) \
    X(int, pageableMemoryAccess, 0) \
    X(int, concurrentManagedAccess, 1) \
    X(int, computePreemptionSupported, 1) \
    X(int, canUseHostPointerForRegisteredMem, 1) \
    X(int, cooperativeLaunch, 1) \
    X(size_t, sharedMemPerBlockOptin, 232448) \
    X(int, pageableMemoryAccessUsesHostPageTables, 0) \
    X(int, directManagedMemAccessFromHost, 0) \
    X(int, maxBlocksPerMultiProcessor, 32) \
    X(int, accessPolicyMaxWindowSize, 134217728) \
    X(size_t, reservedSharedMemPerBlock, 1024) \
    X(int, hostRegisterSupported, 1) \
    X(int, hostRegisterReadOnlySupported, 1) \
    X(int, memoryPoolsSupported, 1) \
    X(int, ipcEventSupported, 1) \
    X(int, clusterLaunch, 1) \
    X(int, unifiedFunctionPointers, 1) \
    X(int, clockRate, 1980000) \
    X(int, memoryClockRate, 3201000) \
    X(int, deviceOverlap, 1) \
    X(int, kernelExecTimeoutEnabled, 0) \
    X(int, computeMode, 0) \
    X(int, maxTexture1DLinear, 268435456) \
    X(int, singleToDoublePrecisionPerfRatio, 2) \
    X(int, cooperativeMultiDeviceLaunch, 1)

#define FIELD(type, name, ...) type name;
struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    PROPERTIES(FIELD)
};

#define VALUE(type, name, ...) __VA_ARGS__,
inline const cudaDeviceProp& __cuda_properties() {
    static const cudaDeviceProp properties = {"Warpscope", {}, PROPERTIES(VALUE)};
    return properties;
}
#undef PROPERTIES
#undef FIELD
#undef VALUE

#define ATTRIBUTES(X) \
    X(MaxThreadsPerBlock, 1, maxThreadsPerBlock) \
    X(MaxBlockDimX, 2, maxThreadsDim[0]) \
    X(MaxBlockDimY, 3, maxThreadsDim[1]) \
    X(MaxBlockDimZ, 4, maxThreadsDim[2]) \
    X(MaxGridDimX, 5, maxGridSize[0]) \
    X(MaxGridDimY, 6, maxGridSize[1]) \
    X(MaxGridDimZ, 7, maxGridSize[2]) \
    X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock) \
    X(TotalConstantMemory, 9, totalConstMem) \
    X(WarpSize, 10, warpSize) \
    X(MaxPitch, 11, memPitch) \
    X(MaxRegistersPerBlock, 12, regsPerBlock) \
    X(ClockRate, 13, clockRate) \
    X(TextureAlignment, 14, textureAlignment) \
    X(GpuOverlap, 15, deviceOverlap) \
    X(MultiProcessorCount, 16, multiProcessorCount) \
    X(KernelExecTimeout, 17, kernelExecTimeoutEnabled) \
    X(Integrated, 18, integrated) \
    X(CanMapHostMemory, 19, canMapHostMemory) \
    X(ComputeMode, 20, computeMode) \
    X(MaxTexture1DWidth, 21, maxTexture1D) \
    X(MaxTexture2DWidth, 22, maxTexture2D[0]) \
    X(MaxTexture2DHeight, 23, maxTexture2D[1]) \
    X(MaxTexture3DWidth, 24, maxTexture3D[0]) \
    X(MaxTexture3DHeight, 25, maxTexture3D[1]) \
    X(MaxTexture3DDepth, 26, maxTexture3D[2]) \
    X(SurfaceAlignment, 30, surfaceAlignment) \
    X(ConcurrentKernels, 31, concurrentKernels) \
    X(EccEnabled, 32, ECCEnabled) \
    X(PciBusId, 33, pciBusID) \
    X(PciDeviceId, 34, pciDeviceID) \
    X(TccDriver, 35, tccDriver) \
    X(MemoryClockRate, 36, memoryClockRate) \
    X(GlobalMemoryBusWidth, 37, memoryBusWidth) \
    X(L2CacheSize, 38, l2CacheSize) \
    X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor) \
    X(AsyncEngineCount, 40, asyncEngineCount) \
    X(UnifiedAddressing, 41, unifiedAddressing) \
    X(PciDomainId, 50, pciDomainID) \
    X(TexturePitchAlignment, 51, texturePitchAlignment) \
    X(ComputeCapabilityMajor, 75, major) \
    X(ComputeCapabilityMinor, 76, minor) \
    X(StreamPrioritiesSupported, 78, streamPrioritiesSupported) \
    X(GlobalL1CacheSupported, 79, globalL1CacheSupported) \
    X(LocalL1CacheSupported, 80, localL1CacheSupported) \
    X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor) \
    X(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor) \
    X(ManagedMemory, 83, managedMemory) \
    X(IsMultiGpuBoard, 84, isMultiGpuBoard) \
    X(MultiGpuBoardGroupID, 85, multiGpuBoardGroupID) \
    X(HostNativeAtomicSupported, 86, hostNativeAtomicSupported) \
    X(SingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio) \
    X(PageableMemoryAccess, 88, pageableMemoryAccess) \
    X(ConcurrentManagedAccess, 89, concurrentManagedAccess) \
    X(ComputePreemptionSupported, 90, computePreemptionSupported) \
    X(CanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem) \
    X(CooperativeLaunch, 95, cooperativeLaunch) \
    X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin) \
    X(HostRegisterSupported, 99, hostRegisterSupported) \
    X(PageableMemoryAccessUsesHostPageTables, 100, pageableMemoryAccessUsesHostPageTables) \
    X(DirectManagedMemAccessFromHost, 101, directManagedMemAccessFromHost) \
    X(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor) \
    X(MaxPersistingL2CacheSize, 108, persistingL2CacheMaxSize) \
    X(MaxAccessPolicyWindowSize, 109, accessPolicyMaxWindowSize) \
    X(ReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock) \
    X(HostRegisterReadOnlySupported, 113, hostRegisterReadOnlySupported) \
    X(MemoryPoolsSupported, 115, memoryPoolsSupported) \
    X(ClusterLaunch, 120, clusterLaunch)

#define ENUMERATOR(name, number, field) cudaDevAttr##name = number,
enum cudaDeviceAttr { ATTRIBUTES(ENUMERATOR) };

// Negative for one that there is not.
#define CASE(name, number, field) case number: return __cuda_properties().field;
inline int __cuda_attribute(int attribute) {
    switch (attribute) { ATTRIBUTES(CASE) }
    return -1;
}
#undef ATTRIBUTES
#undef ENUMERATOR
#undef CASE
