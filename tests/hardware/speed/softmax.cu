// Each normalises 2,048 rows of 512 floats.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define W 512
__global__ void a_row_each(const float* in, float* out) {
    const float* row = in + INDEX * W;
    float most = -1e30f, sum = 0;
    for (int k = 0; k < W; k++) most = fmaxf(most, row[k]);
    for (int k = 0; k < W; k++) sum += expf(row[k] - most);
    for (int k = 0; k < W; k++) out[INDEX * W + k] = expf(row[k] - most) / sum;
}
template <class Join> __device__ float over_block(float v, float* s, Join join) {
    __syncthreads();
    s[threadIdx.x] = v;
    for (int gap = blockDim.x / 2; gap > 0; gap >>= 1) {
        __syncthreads();
        if (threadIdx.x < gap) s[threadIdx.x] = join(s[threadIdx.x], s[threadIdx.x + gap]);
    }
    __syncthreads();
    return s[0];
}
__global__ void a_block_each(const float* in, float* out) {
    __shared__ float s[W];
    float v = in[INDEX];
    v = expf(v - over_block(v, s, [](float a, float b) { return fmaxf(a, b); }));
    out[INDEX] = v / over_block(v, s, [](float a, float b) { return a + b; });
}
__global__ void a_warp_each(const float* in, float* out) {
    int first = INDEX / 32 * W + threadIdx.x % 32;
    float v[W / 32], most = -1e30f, sum = 0;
    for (int k = 0; k < W / 32; k++) most = fmaxf(most, v[k] = in[first + 32 * k]);
    for (int gap = 16; gap > 0; gap /= 2) most = fmaxf(most, __shfl_xor_sync(0xffffffff, most, gap));
    for (int k = 0; k < W / 32; k++) sum += v[k] = __expf(v[k] - most);
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_xor_sync(0xffffffff, sum, gap);
    for (int k = 0; k < W / 32; k++) out[first + 32 * k] = v[k] * (1 / sum);
}
