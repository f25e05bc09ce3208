__global__ void add(const int* a,
    const int* b, int* out) {
  // Each thread adds one pair.
}
