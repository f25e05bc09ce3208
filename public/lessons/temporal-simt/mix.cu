#define SCALAR_STEPS 1
#define VECTOR_STEPS 1

__global__ void mix(int* out, int seed) {
  unsigned same = seed;
  unsigned own = threadIdx.x;
  for (int i = 0; i < SCALAR_STEPS; i++)
    same = (same * 5 + 1) ^ (same >> 3);
  for (int i = 0; i < VECTOR_STEPS; i++)
    own = (own * 5 + same) ^ (own >> 3);
  out[threadIdx.x] = own;
}
