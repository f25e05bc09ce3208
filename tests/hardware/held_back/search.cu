// Each looks up 524,288 numbers among 1,048,576, by halving.
#define N (1 << 20)
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ int place(const int* sorted, int wanted) {
    int low = 0, high = N;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < wanted) low = middle + 1;
        else high = middle;
    }
    return low;
}
__global__ void queries_in_order(const int* sorted, int* found) { int i = INDEX; found[i] = place(sorted, 2 * i); }
__global__ void queries_at_random(const int* sorted, int* found) { unsigned i = INDEX; found[i] = place(sorted, i * 2654435761u >> 12); }
__global__ void few_threads(const int* sorted, int* found) {
    for (int i = INDEX; i < N / 2; i += gridDim.x * blockDim.x) found[i] = place(sorted, 2 * i);
}
