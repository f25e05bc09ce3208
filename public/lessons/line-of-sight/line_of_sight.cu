#define SCALE 0.01
typedef double Value;
__device__ Value combine(Value a, Value b) {
  return fmax(a, b);
}
__device__ void scan(Value* x);  // below

// The observer stands at index 0.
__global__ void line_of_sight(const int* in,
    double* angle, double* highest, int* out) {
  int t = threadIdx.x;
  if (t > 0) {
    double slope = ((double)in[t] - in[0]) / t;
    angle[t] = atan(slope * SCALE) * 180 / M_PI;
  }
  __syncthreads();  // map to angles
  // Shifted right, so that the scan is exclusive.
  highest[t] = t > 1 ? angle[t - 1] : -INFINITY;
  __syncthreads();  // shift
  scan(highest);
  out[t] = t == 0 || angle[t] > highest[t];
  __syncthreads();  // compare
}
