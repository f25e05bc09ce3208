// Rows of uneven length, in long blocks: lanes read memory while others wait for them.
__global__ void rows(const int* in, int* out) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int length = row * 2654435761u % 2000, sum = 0;
    for (int i = 0; i < length; i++) {
        int v = in[(row + 7 * i) % 4096];
        if (v % 3 == 0) sum += v;
        else sum ^= in[v / 2];
    }
    out[row] = sum;
}
