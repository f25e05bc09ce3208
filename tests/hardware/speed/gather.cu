// Each thread fetches eight floats, from further and further apart.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ unsigned mix(unsigned v) { v *= 2654435761u; v ^= v >> 15; v *= 2246822519u; return v ^ v >> 13; }
template <unsigned RANGE, unsigned TOGETHER> __device__ void fetch(const float* in, float* out) {
    unsigned i = INDEX;
    float sum = 0;
    for (unsigned k = 0; k < 8; k++) sum += in[(mix(i / TOGETHER * 8 + k) * TOGETHER + i % TOGETHER) % RANGE];
    out[i] = sum;
}
__global__ void by_warps(const float* in, float* out) { fetch<1 << 22, 32>(in, out); }
__global__ void by_fours(const float* in, float* out) { fetch<1 << 22, 4>(in, out); }
__global__ void within_4_kib(const float* in, float* out) { fetch<1 << 10, 1>(in, out); }
__global__ void within_64_kib(const float* in, float* out) { fetch<1 << 14, 1>(in, out); }
__global__ void within_1_mib(const float* in, float* out) { fetch<1 << 18, 1>(in, out); }
__global__ void anywhere(const float* in, float* out) { fetch<1 << 22, 1>(in, out); }
