// One step of a seven-point stencil on 128 by 128 by 64 doubles.
#define AT(x, y, z) (((z) * 128 + (y)) * 128 + (x))
__device__ void step(const double* in, double* out, int x, int y, int z) {
    if (x > 0 && x < 127 && y > 0 && y < 127 && z > 0 && z < 63)
        out[AT(x, y, z)] = 0.4 * in[AT(x, y, z)] + 0.1 * (in[AT(x - 1, y, z)] + in[AT(x + 1, y, z)] + in[AT(x, y - 1, z)]
                         + in[AT(x, y + 1, z)] + in[AT(x, y, z - 1)] + in[AT(x, y, z + 1)]);
}
#define X (blockIdx.x * blockDim.x + threadIdx.x)
#define Y (blockIdx.y * blockDim.y + threadIdx.y)
#define Z (blockIdx.z * blockDim.z + threadIdx.z)
__global__ void in_slabs(const double* in, double* out) { step(in, out, X, Y, Z); }
__global__ void in_small_cubes(const double* in, double* out) { step(in, out, X, Y, Z); }
__global__ void lanes_along_z(const double* in, double* out) { step(in, out, Z, Y, X); }
__global__ void a_column_each(const double* in, double* out) { for (int z = 0; z < 64; z++) step(in, out, X, Y, z); }
__global__ void by_division(const double* in, double* out) {
    int i = X, side = blockDim.x;
    step(in, out, i % side, i / side % side, i / (side * side));
}
