// Each makes one step of heat's flow in a cube of 128 cells a side.
#define N 128
#define ALONG(axis) (blockIdx.axis * blockDim.axis + threadIdx.axis)
__device__ bool inner(int i) { return i > 0 && i < N - 1; }
__device__ void update(const float* in, float* out, int x, int y, int z) {
    int i = (z * N + y) * N + x;
    if (inner(x) && inner(y) && inner(z))
        out[i] = 0.4f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - N] + in[i + N] + in[i - N * N] + in[i + N * N]);
}
__global__ void lanes_along_x(const float* in, float* out) { update(in, out, ALONG(x), ALONG(y), ALONG(z)); }
__global__ void lanes_along_z(const float* in, float* out) { update(in, out, ALONG(z), ALONG(y), ALONG(x)); }
__global__ void cubes(const float* in, float* out) { update(in, out, ALONG(x), ALONG(y), ALONG(z)); }
__global__ void marching(const float* in, float* out) { for (int z = 1; z < N - 1; z++) update(in, out, ALONG(x), ALONG(y), z); }
