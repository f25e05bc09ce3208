__global__ void bands(const int* marks,
    int* out) {
  int mark = marks[threadIdx.x];
  int band = mark / 10;
  assert(band >= 0 && band < 10);
  out[threadIdx.x] = band;
}
