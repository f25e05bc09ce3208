#define PADDING 0

// Lane t adds up row t of a tile.
__global__ void row_sums(
    const float* in, float* out) {
  __shared__ float tile[32][32 + PADDING];
  int t = threadIdx.x;
  int first = blockIdx.x * 32;
  for (int row = 0; row < 32; row++)
    tile[row][t] = in[(first + row) * 32 + t];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 32; k++)
    sum += tile[t][k];
  out[first + t] = sum;
}
