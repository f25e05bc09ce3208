// Each lane calls another entry of a table in device memory.
using Activation = float (*)(float);
__device__ float relu(float x) { return x > 0 ? x : 0; }
__device__ float square(float x) { return x * x; }
__device__ float halved(float x) { while (x > 1 || x < -1) x /= 2; return x; }
__device__ Activation table[] = {relu, square, halved};
__constant__ Activation usual = square;
__global__ void function_table_by_lane(const int* in, int* out) {
    __shared__ Activation chosen;
    int t = threadIdx.x;
    if (t == 0) chosen = table[in[1]];
    __syncthreads();
    out[t] = 64 * table[t % 3](t - in[4]);
    out[32 + t] = 1024 * usual(chosen(t));
}
