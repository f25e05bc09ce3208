// Each thread tallies 32 numbers into 32 bins of its own, and gives its fullest.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define TALLY(BIN) \
    for (int b = 0; b < 32; b++) BIN = 0; \
    for (int k = 0; k < 32; k++) { int b = in[k * 65536 + INDEX] * 2654435761u >> 27; BIN++; } \
    int most = 0; \
    for (int b = 0; b < 32; b++) most = max(most, BIN); \
    out[INDEX] = most;
__global__ void array_each(const int* in, int* out) { int bins[32]; TALLY(bins[b]) }
__global__ void columns_of_shared(const int* in, int* out) { __shared__ int bins[32][256]; TALLY(bins[b][threadIdx.x]) }
__global__ void rows_of_shared(const int* in, int* out) { __shared__ int bins[256][32]; TALLY(bins[threadIdx.x][b]) }
