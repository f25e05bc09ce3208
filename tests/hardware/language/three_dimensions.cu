__global__ void three_dimensions(unsigned* out, int* totals) {
    __shared__ int cell[3][3][5];
    int t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    int b = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    cell[threadIdx.z][threadIdx.y][threadIdx.x] = t * (b + 1);
    int count = __syncthreads_count(threadIdx.y == blockIdx.z);
    unsigned members = t < 32 ? ~0u : (1u << 13) - 1;
    doWork(threadIdx.z);
    out[b * 45 + t] = __ballot_sync(members, threadIdx.y == 1 + blockIdx.y) + cell[threadIdx.y][threadIdx.z][4 - threadIdx.x];
    if (__syncthreads_or(t == 44 && b & 1) && __syncthreads_and(t < 45) && t == 33) totals[b] = count + gridDim.z;
}
