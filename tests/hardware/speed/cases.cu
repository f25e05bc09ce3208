// Each thread takes one of eight ways, 16 times.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ unsigned way(unsigned which, unsigned v) {
    switch (which % 8) {
    case 0: return v * v + 3;
    case 1: return v ^ v >> 7 ^ v << 9;
    case 2: return v / 7 + v % 11;
    case 3: return __popc(v) * 977 + v;
    case 4: return sqrtf(v) + 5;
    case 5: return __brev(v) + (v & 255) * v;
    case 6: return v % (which + 3);
    default: return ~v * 31 + which;
    }
}
#define REPEAT(which) { unsigned v = x[INDEX]; for (int k = 0; k < 16; k++) v = way(which + k, v); x[INDEX] = v; }
__global__ void by_block(unsigned* x) REPEAT(blockIdx.x)
__global__ void by_half_warp(unsigned* x) REPEAT(threadIdx.x / 16)
__global__ void by_lane(unsigned* x) REPEAT(threadIdx.x)
__device__ unsigned divisor(unsigned a, unsigned b) { return b == 0 ? a : divisor(b, a % b); }
__global__ void by_recursion(unsigned* x) { x[INDEX] = divisor(x[INDEX] * 2654435761u, 1000003); }
