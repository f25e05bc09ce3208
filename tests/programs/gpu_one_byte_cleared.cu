// uninitialized: cudaMemset is given a count of 1, not a size.
#include <cstdio>
#include <cstdlib>

__global__ void add(float* total) { atomicAdd(total, 1.0f); }

int main() {
    float result, *total;
    cudaMalloc(&total, sizeof(float));
    cudaMemset(total, 0, 1);
    add<<<1, 4>>>(total);
    cudaMemcpy(&result, total, sizeof(float), cudaMemcpyDeviceToHost);
    printf("%g\n", result);
}
