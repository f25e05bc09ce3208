struct Star {
  float x, y, z, mass;
  float vx, vy, vz, age;
};

__global__ void of_records(
    const Star* stars, float* out) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  out[i] = 2 * stars[i].mass;
}
