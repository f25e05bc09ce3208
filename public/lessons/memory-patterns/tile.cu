#define PADDING 0

__global__ void first_column(int* out) {
  __shared__ int tile[32][32 + PADDING];
  int t = threadIdx.x;
  for (int row = 0; row < 32; row++)
    tile[row][t] = row + t;
  __syncthreads();
  out[t] = tile[t][0];
}
