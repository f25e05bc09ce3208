// Loads that are written more than once. These are for the counts, and do different jobs.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define N (1 << 20)
__global__ void in_one_expression(const float* in, float* out) { int i = INDEX; out[i] = in[i] * in[i] + in[i]; }
__global__ void between_stores(const float* in, float* out) { int i = INDEX; for (int k = 0; k < 4; k++) out[k * N + i] = in[i] * k; }
__global__ void with_restrict(const float* __restrict__ in, float* __restrict__ out) {
    int i = INDEX;
    for (int k = 0; k < 4; k++) out[k * N + i] = in[i] * k;
}
__global__ void in_a_branch(const float* in, float* out) { int i = INDEX; if (in[i] >= 0) out[i] = in[i] + 1; }
__global__ void in_a_loop(const float* in, float* out) {
    int i = INDEX;
    float v = 0;
    for (int k = 0; k < blockDim.x / 16; k++) v = v * in[i] + in[i + 1];
    out[i] = v;
}
__global__ void written_thrice(const float* in, float* out) { int i = INDEX; out[i] = in[i]; out[i] *= 2; out[i] += 1; }
__global__ void never_used(const float* in, float* out) { int i = INDEX; float unused = in[i + 1]; out[i] = i; }
__global__ void as_volatile(const float* in, float* out) {
    const volatile float* own = in + INDEX;
    out[INDEX] = *own + *own + *own;
}
