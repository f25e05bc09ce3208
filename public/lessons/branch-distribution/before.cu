#define TERMS 3

__global__ void in_the_branch(
    const char* kind, float* xs) {
  int t = threadIdx.x;
  float x = xs[t], y = 1;
  if (kind[t] == 'A') {
    for (int k = 0; k < TERMS; k++)
      y = y * x + 0.5f;
    y = y * 2;
  } else {
    for (int k = 0; k < TERMS; k++)
      y = y * x + 0.25f;
    y = y * 3;
  }
  xs[t] = y;
}
