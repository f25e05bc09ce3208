#define TERMS 3

__global__ void distributed(
    const char* kind, float* xs) {
  int t = threadIdx.x;
  float x = xs[t], y = 1, term, scale;
  if (kind[t] == 'A') {  // only what differs
    term = 0.5f;
    scale = 2;
  } else {
    term = 0.25f;
    scale = 3;
  }
  for (int k = 0; k < TERMS; k++)  // what they share
    y = y * x + term;
  y = y * scale;
  xs[t] = y;
}
