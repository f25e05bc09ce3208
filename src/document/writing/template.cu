#define LIMIT 20

__global__ void keep(const int* in, int* out) {
  int i = threadIdx.x;
  if (in[i] < LIMIT)
    out[i] = in[i];
}
