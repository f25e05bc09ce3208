// Allocates 24 bytes for each element, half of them on the device.
#include <cstdio>
#include <cstdlib>

__global__ void add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

int main(int argc, char** argv) {
    int n = atoi(argv[1]);
    size_t bytes = n * sizeof(float);
    float *host[3], *device[3];
    for (int k = 0; k < 3; k++) {
        host[k] = (float*)malloc(bytes);
        cudaMalloc(&device[k], bytes);
    }
    for (int k = 0; k < 2; k++) {
        for (int i = 0; i < n; i++) host[k][i] = i % 7 + k;
        cudaMemcpy(device[k], host[k], bytes, cudaMemcpyHostToDevice);
    }
    add<<<(n + 255) / 256, 256>>>(device[0], device[1], device[2], n);
    cudaMemcpy(host[2], device[2], bytes, cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < n; i++) total += host[2][i];
    printf("%.0f\n", total);
}
