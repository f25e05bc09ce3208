// Each finds the nearest of 32 centres for 65,536 points of 8 coordinates.
#define N 65536
#define K 32
#define D 8
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define SEARCH(TERM) \
    int best = 0; \
    float least = 1e30f; \
    for (int k = 0; k < K; k++) { \
        float sum = 0; \
        for (int d = 0; d < D; d++) { TERM; } \
        if (sum < least) { least = sum; best = k; } \
    } \
    nearest[i] = best;
__global__ void by_records(const float* points, const float* centres, int* nearest) {
    int i = INDEX;
    SEARCH(float gap = points[i * D + d] - centres[k * D + d]; sum += gap * gap)
}
__global__ void by_columns(const float* points, const float* centres, int* nearest) {
    int i = INDEX;
    SEARCH(float gap = points[d * N + i] - centres[k * D + d]; sum += gap * gap)
}
__global__ void held_close(const float* points, const float* centres, int* nearest) {
    __shared__ float near[K * D];
    int i = INDEX;
    near[threadIdx.x] = centres[threadIdx.x];
    float own[D];
    for (int d = 0; d < D; d++) own[d] = points[d * N + i];
    __syncthreads();
    SEARCH(float gap = own[d] - near[k * D + d]; sum += gap * gap)
}
__global__ void with_pow(const float* points, const float* centres, int* nearest) {
    int i = INDEX;
    SEARCH(sum += powf(points[d * N + i] - centres[k * D + d], 2.0f))
}
