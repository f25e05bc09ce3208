#define EYE 2.0  // above the ground
typedef double Value;
__device__ Value combine(Value a, Value b) {
  return fmax(a, b);
}
__device__ void segmented_scan(  // below
    Value* x, const int* heads);

// A ray runs from the observer to each cell of
// the border. A thread is one point of one ray.
__global__ void viewshed(const int* in, int* out,
    int* cells, double* slope, double* highest,
    int* heads, int n, int width, int observer) {
  int w = width, h = (n + w - 1) / w;
  int reach = max(max(w, h) - 1, 1);
  int t = threadIdx.x, k = t % reach + 1;
  int ox = observer % w, oy = observer / w;
  if (t == 0) out[observer] = 1;
  heads[t] = k == 1;
  // A large map takes several batches of rays.
  int batch = blockDim.x / reach;
  for (int r0 = 0; r0 < 2 * (w + h); r0 += batch) {
    int ray = min(r0 + t / reach, 2 * (w + h) - 1);
    int dx = (ray < 2*w ? ray/2 : ray%2 * (w-1)) - ox;
    int dy = (ray < 2*w ? ray%2 * (h-1) : ray/2-w) - oy;
    int steps = max(max(abs(dx), abs(dy)), 1);
    int x = lround((double)dx * k / steps);
    int y = lround((double)dy * k / steps);
    int cell = (oy + y) * w + ox + x;
    bool on_map = k <= steps && cell < n
        && cell != observer;
    cells[t] = on_map ? cell : -1;
    slope[t] = !on_map ? -INFINITY
        : ((double)in[cell] - in[observer] - EYE)
            / sqrt((double)(x * x + y * y));
    __syncthreads();  // map to slopes
    highest[t] = k > 1 ? slope[t - 1] : -INFINITY;
    __syncthreads();  // shift
    segmented_scan(highest, heads);
    // Rays cross, so several may light one cell.
    if (slope[t] > highest[t]) atomicOr(&out[cell], 1);
    __syncthreads();  // compare
  }
}
