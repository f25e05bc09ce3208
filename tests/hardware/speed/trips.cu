// Each makes 128 rounds a thread on average, shared out in different ways.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ void work(float* x, int rounds) {
    float v = x[INDEX];
    for (int k = 0; k < rounds; k++) v = v * v * 1e-9f + k;
    x[INDEX] = v;
}
__global__ void evenly(float* x) { work(x, blockDim.x / 2); }
__global__ void one_lane_in_eight(float* x) { work(x, INDEX % 8 == 0 ? 1024 : 0); }
__global__ void one_warp_in_eight(float* x) { work(x, INDEX / 32 % 8 == 0 ? 1024 : 0); }
__global__ void one_block_in_64(float* x) { work(x, blockIdx.x % 64 == 0 ? 8192 : 0); }
__global__ void until_it_escapes(float* x) {
    float a = INDEX % 512 / 170.0f - 2, b = INDEX / 512 / 128.0f - 1, u = 0, v = 0;
    int k = 0;
    for (; k < 256 && u * u + v * v < 4; k++) {
        float next = u * u - v * v + a;
        v = 2 * u * v + b;
        u = next;
    }
    x[INDEX] = k;
}
