extern __shared__ __align__(8) unsigned char pool[];
template <typename T> __device__ T* shared_as() { extern __shared__ double raw[]; return reinterpret_cast<T*>(raw); }
__global__ void carved_shared(double* out) {
    __shared__ int fixed[8];
    int t = threadIdx.x, n = blockDim.x, other = n - 1 - t;
    double* doubles = (double*)pool;
    float* floats = (float*)&doubles[n];
    short* shorts = reinterpret_cast<short*>(floats + n);
    char* chars = (char*)(shorts + n);
    doubles[t] = t / 3.0; floats[t] = t + blockIdx.x; shorts[t] = -300 * t; chars[t] = 'a' + t; fixed[t] = t * t;
    __syncthreads();
    double* o = out + 4 * (blockIdx.x * n + t);
    o[0] = shared_as<double>()[other] + fixed[other]; o[1] = shared_as<float>()[2 * n + other];
    o[2] = pool[12 * n + 2 * other + 1] + shorts[other]; o[3] = pool[14 * n + other] + (chars - (char*)pool);
}
