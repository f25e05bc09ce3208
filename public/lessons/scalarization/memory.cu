__global__ void fetch(int* out, int* in) {
  int first = in[blockIdx.x];
  int mine = in[threadIdx.x];
  int ticket = atomicAdd(&out[32], 1);
  int pair[2] = {3, 4};
  int picked = pair[first & 1];
  int square = first * first;
  out[ticket] = mine + picked + square;
}
