// Alignment asked of a variable shows in its address.
struct alignas(32) Line { char c; };
struct Holder { char c; Line line; alignas(double) char d; };
__device__ char before;
__device__ __align__(64) char global_cells[3];
__global__ void aligned_variables(const int* in, int* out) {
    __shared__ char odd[3];
    __shared__ __align__(16) char bytes[32];
    alignas(16) short local[8];
    Line lines[2];
    odd[in[1]] = before;
    *(int4*)bytes = *(const int4*)in;
    *(int4*)local = *(int4*)bytes;
    out[0] = (size_t)bytes % 16 + (size_t)local % 16 + (size_t)global_cells % 64 + (size_t)lines % 32 + odd[2] + 1;
    out[1] = local[in[1] * 2]; out[2] = (char*)&lines[1] - (char*)lines; out[3] = sizeof(Holder); out[4] = alignof(Holder); out[5] = alignof(Line[3]);
}
