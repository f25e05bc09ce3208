__global__ void collatz(int* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned n = i + 1;
    int count = 0;
    while (n != 1) {
        if (n % 2 == 1) n = 3 * n + 1;
        else n = n / 2;
        count++;
    }
    out[i] = count;
}
