// out_of_bounds: The copy would overwrite the pointer.
#include <cstdio>
#include <cstdlib>

int main() {
    int *host = (int*)malloc(16), *x;
    cudaMalloc(&x, 16);
    cudaMemset(x, 0, 16);
    cudaMemcpy(&host, x, 16, cudaMemcpyDeviceToHost);
    printf("%d\n", host[0]);
    free(host);
}
