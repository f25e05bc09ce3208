// Atomics on 1,048,576 values, in several ways.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ unsigned mix(unsigned v) { v *= 2654435761u; v ^= v >> 15; return v * 2246822519u >> 8; }
__global__ void one_counter(const int* in, int* out, float* sums) { if (mix(in[INDEX]) & 1) atomicAdd(out, 1); }
__global__ void one_maximum(const int* in, int* out, float* sums) { atomicMax(out, mix(in[INDEX])); }
__global__ void appended(const int* in, int* out, float* sums) {
    int v = in[INDEX];
    if (mix(v) % 4 == 0) out[1 + atomicAdd(out, 1) % 1000000] = v;
}
__global__ void sixteen_bins(const int* in, int* out, float* sums) { atomicAdd(&out[mix(in[INDEX]) % 16], 1); }
__global__ void bins_256(const int* in, int* out, float* sums) { atomicAdd(&out[mix(in[INDEX]) % 256], 1); }
__global__ void float_bins_4096(const int* in, int* out, float* sums) { atomicAdd(&sums[mix(in[INDEX]) % 4096], 1.0f); }
__global__ void a_million_bins(const int* in, int* out, float* sums) { atomicAdd(&out[mix(in[INDEX]) % 1048576], 1); }
template <class T, int BINS> __device__ void in_shared(const int* in, T* out) {
    __shared__ T bins[BINS];
    if (threadIdx.x < BINS) bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = INDEX; i < 1 << 20; i += gridDim.x * blockDim.x) atomicAdd(&bins[mix(in[i]) % BINS], T(in[i] & 7));
    __syncthreads();
    if (threadIdx.x < BINS) atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
}
__global__ void shared_ints_2(const int* in, int* out, float* sums) { in_shared<int, 2>(in, out); }
__global__ void shared_floats_256(const int* in, int* out, float* sums) { in_shared<float, 256>(in, sums); }
__global__ void shared_floats_8(const int* in, int* out, float* sums) { in_shared<float, 8>(in, sums); }
__global__ void shared_float(const int* in, int* out, float* sums) { in_shared<float, 1>(in, sums); }
