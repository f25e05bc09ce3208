// The pull on each of 2,048 bodies from all the others.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define N 2048
template <bool FAST> __device__ float pull(float4 a, float4 b) {
    float x = b.x - a.x, y = b.y - a.y, z = b.z - a.z, square = x * x + y * y + z * z + 0.01f;
    float inverse = FAST ? rsqrtf(square) : 1.0f / sqrtf(square);
    return b.w * inverse * inverse * inverse * (x + y + z);
}
template <bool FAST> __device__ void from_global(const float4* p, float* out) {
    float4 own = p[INDEX];
    float sum = 0;
    for (int j = 0; j < N; j++) sum += pull<FAST>(own, p[j]);
    out[INDEX] = sum;
}
__global__ void exact(const float* p, float* out) { from_global<false>((const float4*)p, out); }
__global__ void fast(const float* p, float* out) { from_global<true>((const float4*)p, out); }
__global__ void in_tiles(const float* p, float* out) {
    __shared__ float4 tile[128];
    float4 own = ((const float4*)p)[INDEX];
    float sum = 0;
    for (int first = 0; first < N; first += 128) {
        tile[threadIdx.x] = ((const float4*)p)[first + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < 128; j++) sum += pull<true>(own, tile[j]);
        __syncthreads();
    }
    out[INDEX] = sum;
}
__global__ void a_warp_each(const float* p, float* out) {
    float4 own = ((const float4*)p)[INDEX / 32];
    float sum = 0;
    for (int j = threadIdx.x % 32; j < N; j += 32) sum += pull<true>(own, ((const float4*)p)[j]);
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_xor_sync(0xffffffff, sum, gap);
    if (threadIdx.x % 32 == 0) out[INDEX / 32] = sum;
}
