// For `measure.py`: the time of a launch that does nothing, as Nsight Compute sees it.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void nothing(float* x) {}
__global__ void nothing_wide(float* x) {}
__global__ void one_store(float* x) { x[threadIdx.x] = 1; }
__global__ void one_load(float* x) { x[threadIdx.x] += 1; }
__global__ void one_load_wide(float* x) { x[INDEX] += 1; }
__global__ void two_loads(float* x) { x[threadIdx.x] = x[(int)x[threadIdx.x] + 4096]; }
__global__ void long_code(float* x) {
    float v = threadIdx.x;
#pragma unroll
    for (int k = 0; k < 1024; k++) v = v * v + 1;
    x[threadIdx.x] = v;
}
