// Allocating and freeing, and what can be asked or advised about memory.
#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaHostRegisterReadOnly 8
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4
#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)

enum cudaMemoryType {
    cudaMemoryTypeUnregistered,
    cudaMemoryTypeHost,
    cudaMemoryTypeDevice,
    cudaMemoryTypeManaged
};
enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1,
    cudaMemAdviseUnsetReadMostly,
    cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation,
    cudaMemAdviseSetAccessedBy,
    cudaMemAdviseUnsetAccessedBy
};
enum cudaMemLocationType {
    cudaMemLocationTypeInvalid,
    cudaMemLocationTypeDevice,
    cudaMemLocationTypeHost,
    cudaMemLocationTypeHostNuma,
    cudaMemLocationTypeHostNumaCurrent
};
struct cudaMemLocation { cudaMemLocationType type; int id; };
struct cudaPointerAttributes {
    cudaMemoryType type;
    int device;
    void* devicePointer;
    void* hostPointer;
};
struct cudaExtent { size_t width, height, depth; };
struct cudaPos { size_t x, y, z; };
struct cudaPitchedPtr { void* ptr; size_t pitch, xsize, ysize; };

inline cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
    return {width, height, depth};
}
inline cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }
inline cudaPitchedPtr make_cudaPitchedPtr(void* start, size_t pitch, size_t width, size_t height) {
    return {start, pitch, width, height};
}

extern "C" cudaError_t __cuda_allocate(void** result, size_t bytes, cudaMemoryType type);
extern "C" cudaError_t __cuda_free(void* start, cudaMemoryType type);
extern "C" cudaError_t __cuda_free_async(void* start, cudaStream_t stream);
extern "C" cudaMemoryType __cuda_residence(const void* address);
extern "C" cudaError_t __cuda_hint(const void* start, size_t bytes, cudaStream_t stream);
extern "C" cudaError_t __cuda_register(void* start, size_t bytes);
extern "C" cudaError_t __cuda_device_pointer(void** result, void* address);
extern "C" cudaError_t cudaHostUnregister(void* start);

inline cudaError_t cudaMalloc(void** result, size_t bytes) {
    return __cuda_allocate(result, bytes, cudaMemoryTypeDevice);
}
inline cudaError_t cudaMallocAsync(void** result, size_t bytes, cudaStream_t) {
    return cudaMalloc(result, bytes);
}
inline cudaError_t cudaMallocManaged(void** result, size_t bytes, unsigned = cudaMemAttachGlobal) {
    return __cuda_allocate(result, bytes, cudaMemoryTypeManaged);
}
inline cudaError_t cudaHostAlloc(void** result, size_t bytes, unsigned) {
    return __cuda_allocate(result, bytes, cudaMemoryTypeHost);
}
inline cudaError_t cudaMallocHost(void** result, size_t bytes, unsigned flags = 0) {
    return cudaHostAlloc(result, bytes, flags);
}

// Stays huge where it would wrap round.
inline size_t __cuda_times(size_t a, size_t b) { return b && a > ~0ul / b ? ~0ul : a * b; }

inline cudaError_t cudaMallocPitch(void** result, size_t* pitch, size_t width, size_t height) {
    const size_t alignment = 512;
    *pitch = __cuda_times(width / alignment + (width % alignment != 0), alignment);
    return cudaMalloc(result, __cuda_times(*pitch, height));
}
inline cudaError_t cudaMalloc3D(cudaPitchedPtr* result, cudaExtent extent) {
    result->xsize = extent.width;
    result->ysize = extent.height;
    size_t rows = __cuda_times(extent.height, extent.depth);
    return cudaMallocPitch(&result->ptr, &result->pitch, extent.width, rows);
}
inline cudaError_t cudaHostRegister(void* start, size_t bytes, unsigned) {
    return __cuda_register(start, bytes);
}
inline cudaError_t cudaHostGetDevicePointer(void** result, void* address, unsigned) {
    return __cuda_device_pointer(result, address);
}

// Each of these also takes the address of any other pointer.
template <class T> cudaError_t cudaMalloc(T** result, size_t bytes) {
    return cudaMalloc((void**)result, bytes);
}
template <class T> cudaError_t cudaMallocAsync(T** result, size_t bytes, cudaStream_t stream) {
    return cudaMallocAsync((void**)result, bytes, stream);
}
template <class T>
cudaError_t cudaMallocManaged(T** result, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
    return cudaMallocManaged((void**)result, bytes, flags);
}
template <class T> cudaError_t cudaHostAlloc(T** result, size_t bytes, unsigned flags) {
    return cudaHostAlloc((void**)result, bytes, flags);
}
template <class T> cudaError_t cudaMallocHost(T** result, size_t bytes, unsigned flags = 0) {
    return cudaMallocHost((void**)result, bytes, flags);
}
template <class T>
cudaError_t cudaMallocPitch(T** result, size_t* pitch, size_t width, size_t height) {
    return cudaMallocPitch((void**)result, pitch, width, height);
}
template <class T> cudaError_t cudaHostGetDevicePointer(T** result, void* address, unsigned flags) {
    return cudaHostGetDevicePointer((void**)result, address, flags);
}

inline cudaError_t cudaFree(void* start) { return __cuda_free(start, cudaMemoryTypeDevice); }
inline cudaError_t cudaFreeHost(void* start) { return __cuda_free(start, cudaMemoryTypeHost); }
inline cudaError_t cudaFreeAsync(void* start, cudaStream_t stream) {
    return __cuda_free_async(start, stream);
}

inline cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* result, const void* address) {
    cudaMemoryType type = __cuda_residence(address);
    bool is_known = type != cudaMemoryTypeUnregistered;
    void* on_device = is_known ? (void*)address : 0;
    void* on_host = type != cudaMemoryTypeDevice ? (void*)address : 0;
    int device = is_known ? 0 : cudaInvalidDeviceId;
    return __cuda_give(result, cudaPointerAttributes{type, device, on_device, on_host});
}

// These took a device's number before CUDA 13, and take a location since.
inline cudaError_t cudaMemPrefetchAsync(const void* start, size_t bytes, int device,
                                        cudaStream_t stream = 0) {
    if (device != 0 && device != cudaCpuDeviceId) return __cuda_no_device();
    return __cuda_hint(start, bytes, stream);
}
inline cudaError_t cudaMemPrefetchAsync(const void* start, size_t bytes, cudaMemLocation location,
                                        unsigned, cudaStream_t stream = 0) {
    int device = location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
    return cudaMemPrefetchAsync(start, bytes, device, stream);
}
inline cudaError_t cudaMemAdvise(const void* start, size_t bytes, cudaMemoryAdvise, int) {
    return __cuda_hint(start, bytes, 0);
}
inline cudaError_t cudaMemAdvise(const void* start, size_t bytes, cudaMemoryAdvise,
                                 cudaMemLocation) {
    return __cuda_hint(start, bytes, 0);
}
inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* start, size_t bytes = 0,
                                            unsigned = cudaMemAttachSingle) {
    return __cuda_hint(start, bytes, stream);
}
