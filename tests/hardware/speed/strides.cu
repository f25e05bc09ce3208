// Each copies 524,288 floats, with gaps on one side.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void no_gaps(const float* in, float* out) { out[INDEX] = in[INDEX]; }
__global__ void reads_every_4th(const float* in, float* out) { out[INDEX] = in[INDEX * 4]; }
__global__ void reads_every_16th(const float* in, float* out) { out[INDEX] = in[INDEX * 16]; }
__global__ void writes_every_4th(const float* in, float* out) { out[INDEX * 4] = in[INDEX]; }
__global__ void writes_every_16th(const float* in, float* out) { out[INDEX * 16] = in[INDEX]; }
