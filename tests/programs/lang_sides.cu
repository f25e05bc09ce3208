// One source, two sides: `__CUDA_ARCH__`, templates, lambdas and virtual functions in kernels.
#include <stdio.h>
__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return 100 + threadIdx.x;
#else
    return 1;
#endif
}
__constant__ int offset;
__constant__ const int table[] = {7, 8};

// The runtime's own type of this name still serves it.
void cudaError(const char* call) {
    cudaError_t error = cudaGetLastError();
    if (error != cudaSuccess) printf("%s failed\n", call);
}

struct Step { __device__ virtual int apply(int x) const { return x; } };
struct Negate : Step { __device__ int apply(int x) const override { return -x; } };

template <class T, class Function>
__global__ void __launch_bounds__(64) fill(T* out, Function function) {
    Step same;
    Negate negate;
    const Step* step = threadIdx.x % 2 ? &negate : &same;
    out[threadIdx.x] = step->apply(function(side()) + offset);
}

int main() {
    int* out;
    int five = 5, factor = 2;
    cudaMallocManaged(&out, 4 * sizeof(int));
    cudaMemcpyToSymbol(offset, &five, sizeof five);
    fill<<<2 >> 1, factor > 1 ? 4 : 1>>>(out, [=] __device__(int x) { return factor * x; });
    cudaDeviceSynchronize();
    printf("%d: %d %d %d %d\n", side(), out[0], out[1], out[2], out[3]);
    cudaMemcpyFromSymbol(out, table, sizeof table);
    cudaError("copy");
    printf("%d\n", out[1]);
    cudaFree(out);
}
