// Each thread counts its 16 values in bins of its own.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define THREADS (1 << 17)
#define VALUE(k) (in[k * THREADS + INDEX] * 2654435761u >> 20)
template <int BINS> __device__ void indexed(const int* in, int* out) {
    int bins[BINS] = {}, most = 0;
    for (int k = 0; k < 16; k++) bins[VALUE(k) % BINS]++;
    for (int b = 0; b < BINS; b++) most = max(most, bins[b]);
    out[INDEX] = most;
}
__global__ void eight_indexed(const int* in, int* out) { indexed<8>(in, out); }
__global__ void sixty_four_indexed(const int* in, int* out) { indexed<64>(in, out); }
__global__ void eight_in_registers(const int* in, int* out) {
    int bins[8] = {}, most = 0;
    for (int k = 0; k < 16; k++) {
        int bin = VALUE(k) % 8;
        for (int b = 0; b < 8; b++) bins[b] += bin == b;
    }
    for (int b = 0; b < 8; b++) most = max(most, bins[b]);
    out[INDEX] = most;
}
__global__ void eight_in_shared(const int* in, int* out) {
    __shared__ int bins[8][256];
    int t = threadIdx.x, most = 0;
    for (int b = 0; b < 8; b++) bins[b][t] = 0;
    for (int k = 0; k < 16; k++) bins[VALUE(k) % 8][t]++;
    for (int b = 0; b < 8; b++) most = max(most, bins[b][t]);
    out[INDEX] = most;
}
