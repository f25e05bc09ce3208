// Copies and sets. Each is one of three dimensions, whose sides have a row's and a slice's pitch.
enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};
struct cudaArray;
typedef cudaArray* cudaArray_t;
struct cudaMemcpy3DParms {
    cudaArray_t srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    cudaArray_t dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
};

extern "C" cudaError_t __cuda_copy(void* to, size_t to_row, size_t to_slice, const void* from,
                                   size_t from_row, size_t from_slice, size_t width, size_t height,
                                   size_t depth, cudaMemcpyKind kind, cudaStream_t stream,
                                   bool is_async);
extern "C" cudaError_t __cuda_set(void* to, size_t row, size_t slice, size_t width, size_t height,
                                  size_t depth, int byte, cudaStream_t stream, bool is_async);
extern "C" cudaError_t __cuda_copy_symbol(const void* symbol, size_t offset, const void* other,
                                          size_t bytes, bool is_inward, cudaMemcpyKind kind,
                                          cudaStream_t stream, bool is_async);
extern "C" cudaError_t __cuda_symbol(const void* symbol, void** address, size_t* bytes);

inline cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return __cuda_copy(to, bytes, 0, from, bytes, 0, bytes, 1, 1, kind, 0, false);
}
inline cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                                   cudaStream_t stream = 0) {
    return __cuda_copy(to, bytes, 0, from, bytes, 0, bytes, 1, 1, kind, stream, true);
}
inline cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                       size_t bytes, cudaStream_t stream = 0) {
    if (to_device || from_device) return __cuda_no_device(to, bytes);
    return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}
inline cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                                  size_t bytes) {
    return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes);
}
inline cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
    return __cuda_copy(to, to_pitch, 0, from, from_pitch, 0, width, height, 1, kind, 0, false);
}
inline cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream = 0) {
    return __cuda_copy(to, to_pitch, 0, from, from_pitch, 0, width, height, 1, kind, stream, true);
}

inline char* __cuda_corner(const cudaPitchedPtr& side, const cudaPos& at) {
    return (char*)side.ptr + (at.z * side.ysize + at.y) * side.pitch + at.x;
}
inline cudaError_t __cuda_copy_box(const cudaMemcpy3DParms& box, cudaStream_t stream,
                                   bool is_async) {
    const cudaPitchedPtr &to = box.dstPtr, &from = box.srcPtr;
    return __cuda_copy(__cuda_corner(to, box.dstPos), to.pitch, to.pitch * to.ysize,
                       __cuda_corner(from, box.srcPos), from.pitch, from.pitch * from.ysize,
                       box.extent.width, box.extent.height, box.extent.depth, box.kind, stream,
                       is_async);
}
inline cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* box) {
    return __cuda_copy_box(*box, 0, false);
}
inline cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* box, cudaStream_t stream = 0) {
    return __cuda_copy_box(*box, stream, true);
}

inline cudaError_t cudaMemset(void* to, int byte, size_t bytes) {
    return __cuda_set(to, bytes, 0, bytes, 1, 1, byte, 0, false);
}
inline cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream = 0) {
    return __cuda_set(to, bytes, 0, bytes, 1, 1, byte, stream, true);
}
inline cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
    return __cuda_set(to, pitch, 0, width, height, 1, byte, 0, false);
}
inline cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t height,
                                     cudaStream_t stream = 0) {
    return __cuda_set(to, pitch, 0, width, height, 1, byte, stream, true);
}
inline cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent box) {
    return __cuda_set(to.ptr, to.pitch, to.pitch * to.ysize, box.width, box.height, box.depth,
                      byte, 0, false);
}
inline cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent box,
                                     cudaStream_t stream = 0) {
    return __cuda_set(to.ptr, to.pitch, to.pitch * to.ysize, box.width, box.height, box.depth,
                      byte, stream, true);
}

// A symbol is the variable itself or, as in C, its address as a `const void*`.
template <class T> const void* __cuda_address(const T* symbol) { return (const void*)symbol; }
inline const void* __cuda_address(const void* const* held) {
    return __cuda_residence(held) ? held : *held;
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return __cuda_copy_symbol(__cuda_address(&symbol), offset, from, bytes, true, kind, 0, false);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = 0) {
    const void* start = __cuda_address(&symbol);
    return __cuda_copy_symbol(start, offset, from, bytes, true, kind, stream, true);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return __cuda_copy_symbol(__cuda_address(&symbol), offset, to, bytes, false, kind, 0, false);
}
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = 0) {
    const void* start = __cuda_address(&symbol);
    return __cuda_copy_symbol(start, offset, to, bytes, false, kind, stream, true);
}
template <class T> cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
    return __cuda_symbol(__cuda_address(&symbol), address, 0);
}
template <class T> cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
    return __cuda_symbol(__cuda_address(&symbol), 0, bytes);
}
