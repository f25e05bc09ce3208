// Each makes 4,096 multiply-adds a thread, with one warp for each scheduler.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
template <class T, int CHAINS> __device__ void run(float* x) {
    T v[CHAINS], sum = 0;
    for (int c = 0; c < CHAINS; c++) v[c] = x[INDEX] + c;
    for (int k = 0; k < 4096 / CHAINS; k++)
        for (int c = 0; c < CHAINS; c++) v[c] = v[c] * T(0.999) + T(0.5);
    for (int c = 0; c < CHAINS; c++) sum += v[c];
    x[INDEX] = sum;
}
__global__ void one_chain(float* x) { run<float, 1>(x); }
__global__ void two_chains(float* x) { run<float, 2>(x); }
__global__ void eight_chains(float* x) { run<float, 8>(x); }
__global__ void one_of_doubles(float* x) { run<double, 1>(x); }
__global__ void eight_of_doubles(float* x) { run<double, 8>(x); }
__global__ void through_shared(float* x) {
    __shared__ volatile float s[128];
    s[threadIdx.x] = x[INDEX];
    for (int k = 0; k < 4096; k++) s[threadIdx.x] = s[threadIdx.x] * 0.999f + 0.5f;
    x[INDEX] = s[threadIdx.x];
}
