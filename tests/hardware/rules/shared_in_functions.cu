// A __shared__ variable belongs to its function or instantiation, however often that is called.
template <int Id> __device__ int* scratch() { __shared__ int cells[32]; return cells; }
struct Block { static __device__ int first(int v) { __shared__ int cell; if (threadIdx.x == 0) cell = v; __syncthreads(); int r = cell; __syncthreads(); return r; } };
__global__ void shared_in_functions(const int* in, int* out) {
    int t = threadIdx.x;
    scratch<0>()[t] = t;
    scratch<1>()[t] = t * in[0];
    __syncthreads();
    out[t] = scratch<0>()[31 - t];
    out[32 + t] = scratch<1>()[31 - t];
    int a = Block::first(t + 5);
    out[64 + t] = a * 100 + Block::first(t + in[3]);
}
