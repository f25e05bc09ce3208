// The median of each 3 by 3 window of an image that is 512 wide.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ void fetch(const int* in, unsigned* v) {
    for (int k = 0; k < 9; k++) v[k] = in[INDEX + k / 3 * 512 + k % 3] * 2654435761u;
}
__global__ void by_insertion(const int* in, int* out) {
    unsigned v[9];
    fetch(in, v);
    for (int i = 1; i < 9; i++) {
        unsigned own = v[i];
        int j = i;
        while (j > 0 && v[j - 1] > own) { v[j] = v[j - 1]; j--; }
        v[j] = own;
    }
    out[INDEX] = v[4];
}
__global__ void by_bubbles(const int* in, int* out) {
    unsigned v[9];
    fetch(in, v);
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < 8 - i; j++)
            if (v[j] > v[j + 1]) { unsigned held = v[j]; v[j] = v[j + 1]; v[j + 1] = held; }
    out[INDEX] = v[4];
}
__global__ void by_selection(const int* in, int* out) {
    unsigned v[9];
    fetch(in, v);
    for (int i = 0; i < 5; i++) {
        int least = i;
        for (int j = i + 1; j < 9; j++) if (v[j] < v[least]) least = j;
        unsigned held = v[i]; v[i] = v[least]; v[least] = held;
    }
    out[INDEX] = v[4];
}
