// wrong_memory: The copy is given the address of the pointer.
#include <cstdio>
#include <cstdlib>

__global__ void bump(int* x) { x[threadIdx.x]++; }

int main() {
    int host[4] = {}, *x;
    cudaMalloc(&x, 16);
    cudaMemcpy(&x, host, 16, cudaMemcpyHostToDevice);
    bump<<<1, 4>>>(x);
    cudaMemcpy(host, x, 16, cudaMemcpyDeviceToHost);
    printf("%d\n", host[0]);
}
