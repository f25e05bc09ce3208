// wrong_memory: The vector itself is copied, not its elements.
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void bump(int* x) { x[threadIdx.x]++; }

int main() {
    std::vector<int> values(4, 1);
    int* x;
    cudaMalloc(&x, 16);
    cudaMemcpy(x, &values, 16, cudaMemcpyHostToDevice);
    bump<<<1, 4>>>(x);
    cudaDeviceSynchronize();
}
