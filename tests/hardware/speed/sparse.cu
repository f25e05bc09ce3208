// A sparse matrix of 32,768 rows with 32 elements each, times a vector.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define ROWS 32768
__device__ int column(const int* columns, int at) { return columns[at] * 2654435761u >> 16; }
__global__ void a_row_each(const float* values, const int* columns, const float* x, float* y) {
    int row = INDEX, end = columns[row * 32 + 31];
    float sum = 0;
    for (int at = columns[row * 32]; at <= end; at++) sum += values[at] * x[column(columns, at)];
    y[row] = sum;
}
__global__ void stored_by_columns(const float* values, const int* columns, const float* x, float* y) {
    float sum = 0;
    for (int at = INDEX; at < 32 * ROWS; at += ROWS) sum += values[at] * x[column(columns, at)];
    y[INDEX] = sum;
}
__global__ void a_warp_each(const float* values, const int* columns, const float* x, float* y) {
    float sum = values[INDEX] * x[column(columns, INDEX)];
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(0xffffffff, sum, gap);
    if (threadIdx.x % 32 == 0) y[INDEX / 32] = sum;
}
__global__ void an_atomic_each(const float* values, const int* columns, const float* x, float* y) {
    atomicAdd(&y[INDEX / 32], values[INDEX] * x[column(columns, INDEX)]);
}
