// Each looks up 262,144 keys among 1,048,576.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ int find(const int* sorted, int key) {
    int low = 0, high = 1 << 20;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < key) low = middle + 1;
        else high = middle;
    }
    return low;
}
__global__ void keys_in_order(const int* sorted, int* out) { out[INDEX] = find(sorted, INDEX * 8); }
__global__ void keys_at_random(const int* sorted, int* out) { out[INDEX] = find(sorted, INDEX * 2654435761u >> 11); }
__global__ void by_few_threads(const int* sorted, int* out) {
    for (int i = INDEX; i < 1 << 18; i += gridDim.x * blockDim.x) out[i] = find(sorted, i * 8);
}
