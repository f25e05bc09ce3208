// The one device: choosing it, asking about it, waiting for it.
#define CUDART_CB
#define CUDARTAPI
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaDeviceLmemResizeToMax 16

enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess
};
enum cudaLimit {
    cudaLimitStackSize,
    cudaLimitPrintfFifoSize,
    cudaLimitMallocHeapSize,
    cudaLimitDevRuntimeSyncDepth,
    cudaLimitDevRuntimePendingLaunchCount,
    cudaLimitMaxL2FetchGranularity,
    cudaLimitPersistingL2CacheSize
};
enum cudaFuncCache {
    cudaFuncCachePreferNone,
    cudaFuncCachePreferShared,
    cudaFuncCachePreferL1,
    cudaFuncCachePreferEqual
};
enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte
};

extern "C" cudaError_t cudaDeviceSynchronize();
extern "C" cudaError_t cudaDeviceReset();
extern "C" size_t __cuda_used_bytes();

// What a program may set and read back. None of it changes how a kernel runs here.
struct __cuda_settings {
    size_t limits[7];
    unsigned flags;
    cudaFuncCache cache;
};
inline __cuda_settings& __cuda_current() {
    static __cuda_settings settings = {
        {1024, 8650752, 8388608, 0, 2048, 64, 11796480}, 0, cudaFuncCachePreferNone};
    return settings;
}

template <class T> cudaError_t __cuda_give(T* result, T value) {
    if (!result)
        return __cuda_fail(cudaErrorInvalidValue, "the place for its result is null",
                           "pass the address of a variable, as in `&x`");
    *result = value;
    return cudaSuccess;
}

inline cudaError_t __cuda_no_device(void* result = 0, size_t bytes = 0) {
    return __cuda_fail(cudaErrorInvalidDevice, "device 0 is the only one",
                       "ask `cudaGetDeviceCount` how many there are", result, bytes);
}

inline cudaError_t cudaGetDeviceCount(int* count) { return __cuda_give(count, 1); }
inline cudaError_t cudaGetDevice(int* device) { return __cuda_give(device, 0); }
inline cudaError_t cudaSetDevice(int device) { return device ? __cuda_no_device() : cudaSuccess; }
inline cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) {
    return cudaGetDevice(device);
}
inline cudaError_t cudaRuntimeGetVersion(int* version) { return __cuda_give(version, 13000); }
inline cudaError_t cudaDriverGetVersion(int* version) { return __cuda_give(version, 13000); }

inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    if (device) return __cuda_no_device(properties, sizeof *properties);
    return __cuda_give(properties, __cuda_properties());
}

inline cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    if (device) return __cuda_no_device(value, sizeof *value);
    int known = __cuda_attribute(attribute);
    if (known >= 0) return __cuda_give(value, known);
    return __cuda_fail(cudaErrorInvalidValue, "there is no such attribute",
                       "pass one such as `cudaDevAttrWarpSize`", value, sizeof *value);
}

inline cudaError_t cudaMemGetInfo(size_t* unused, size_t* total) {
    const size_t of_the_driver = 556597248;
    size_t all = __cuda_properties().totalGlobalMem;
    if (unused) *unused = all - of_the_driver - __cuda_used_bytes();
    if (total) *total = all;
    return cudaSuccess;
}

inline cudaError_t __cuda_check_limit(cudaLimit limit, size_t* result) {
    if (limit != cudaLimitDevRuntimeSyncDepth && (unsigned)limit <= cudaLimitPersistingL2CacheSize)
        return cudaSuccess;
    return __cuda_fail(cudaErrorUnsupportedLimit, "this device has no such limit",
                       "remove this call", result, sizeof *result);
}
inline cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    if (cudaError_t error = __cuda_check_limit(limit, value)) return error;
    return __cuda_give(value, __cuda_current().limits[limit]);
}
inline cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    if (cudaError_t error = __cuda_check_limit(limit, 0)) return error;
    return __cuda_give(&__cuda_current().limits[limit], value);
}

inline cudaError_t cudaSetDeviceFlags(unsigned flags) {
    return __cuda_give(&__cuda_current().flags, flags);
}
inline cudaError_t cudaGetDeviceFlags(unsigned* flags) {
    return __cuda_give(flags, __cuda_current().flags | cudaDeviceMapHost);
}
inline cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache cache) {
    return __cuda_give(&__cuda_current().cache, cache);
}
inline cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* cache) {
    return __cuda_give(cache, __cuda_current().cache);
}
inline cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }
inline cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    return __cuda_give(banks, cudaSharedMemBankSizeFourByte);
}

inline cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
    return device || peer ? __cuda_no_device(can, sizeof *can) : __cuda_give(can, 0);
}
inline cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned) {
    if (peer) return __cuda_no_device();
    return __cuda_fail(cudaErrorPeerAccessUnsupported, "a device is not its own peer",
                       "ask `cudaDeviceCanAccessPeer` first");
}
inline cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    if (peer) return __cuda_no_device();
    return __cuda_fail(cudaErrorPeerAccessNotEnabled, "no peer's memory is in reach",
                       "ask `cudaDeviceCanAccessPeer` first");
}

// No profiler is attached.
inline cudaError_t cudaProfilerStart() { return cudaSuccess; }
inline cudaError_t cudaProfilerStop() { return cudaSuccess; }

// The names that these had before CUDA 4.
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
inline cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
inline cudaError_t cudaThreadSetCacheConfig(cudaFuncCache cache) {
    return cudaDeviceSetCacheConfig(cache);
}
inline cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) {
    return cudaDeviceSetLimit(limit, value);
}
inline cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit) {
    return cudaDeviceGetLimit(value, limit);
}
