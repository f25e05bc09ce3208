// For `measure.py`: the shortest launches, as Nsight Compute times them.
__global__ void nothing(float* x) {}
__global__ void one_store(float* x) { x[threadIdx.x] = 1; }
