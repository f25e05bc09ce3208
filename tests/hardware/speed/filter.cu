// Each applies 32 taps to 524,288 samples.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define TAPS 32
__constant__ float fixed[TAPS] = {1, 2, 3};
__global__ void taps_in_global(const float* in, const float* taps, float* out) {
    int i = INDEX;
    float sum = 0;
    for (int k = 0; k < TAPS; k++) sum += in[i + k] * taps[k];
    out[i] = sum;
}
__global__ void taps_in_constant(const float* in, const float* taps, float* out) {
    int i = INDEX;
    float sum = 0;
    for (int k = 0; k < TAPS; k++) sum += in[i + k] * fixed[k];
    out[i] = sum;
}
__global__ void a_tap_for_each_lane(const float* in, const float* taps, float* out) {
    int i = INDEX;
    float sum = 0;
    for (int k = 0; k < TAPS; k++) sum += in[i + (i + k) % TAPS] * fixed[(i + k) % TAPS];
    out[i] = sum;
}
__global__ void samples_in_shared(const float* in, const float* taps, float* out) {
    __shared__ float s[256 + TAPS];
    int i = INDEX, t = threadIdx.x;
    s[t] = in[i];
    if (t < TAPS) s[256 + t] = in[i + 256];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < TAPS; k++) sum += s[t + k] * fixed[k];
    out[i] = sum;
}
__global__ void summed_in_memory(const float* in, const float* taps, float* out) {
    int i = INDEX;
    out[i] = 0;
    for (int k = 0; k < TAPS; k++) out[i] += in[i + k] * taps[k];
}
