// Each finds the nearest of 16 centres for 65,536 points of 16 coordinates.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define N 65536
#define NEAREST(point, centre) { \
    int i = INDEX, best = 0; float least = 1e30f; \
    for (int c = 0; c < 16; c++) { \
        float sum = 0; \
        for (int d = 0; d < blockDim.x / 16; d++) sum += (point - centre) * (point - centre); \
        if (sum < least) { least = sum; best = c; } \
    } \
    label[i] = best; }
__global__ void points_in_rows(const float* points, const float* centres, int* label) NEAREST(points[i * 16 + d], centres[c * 16 + d])
__global__ void points_in_columns(const float* points, const float* centres, int* label) NEAREST(points[d * N + i], centres[c * 16 + d])
__global__ void point_in_an_array(const float* points, const float* centres, int* label) {
    float own[16];
    for (int d = 0; d < 16; d++) own[d] = points[d * N + INDEX];
    NEAREST(own[d], centres[c * 16 + d])
}
__global__ void all_in_shared(const float* points, const float* centres, int* label) {
    __shared__ float own[256][16], near[256];
    near[threadIdx.x] = centres[threadIdx.x];
    for (int d = 0; d < 16; d++) own[threadIdx.x][d] = points[d * N + INDEX];
    __syncthreads();
    NEAREST(own[threadIdx.x][d], near[c * 16 + d])
}
