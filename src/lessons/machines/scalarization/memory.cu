__global__ void fetch(int* out, const int* in, int* count) {
  int first = in[blockIdx.x];
  int mine = in[threadIdx.x];
  int ticket = atomicAdd(count, 1);
  int pair[2] = {3, 4};
  int picked = pair[first & 1];
  int square = first * first;
  out[ticket] = mine + picked + square;
}
