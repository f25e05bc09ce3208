// Each follows 262,144 links in all.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define HOP(at) at = (next[at] * 1664525u + 1013904223u) >> 4 & 0xfffff
template <int HOPS> __device__ void follow(const int* next, int* out) {
    int at = INDEX;
    for (int k = 0; k < HOPS; k++) HOP(at);
    out[INDEX] = at;
}
__global__ void long_chains(const int* next, int* out) { follow<256>(next, out); }
__global__ void short_chains(const int* next, int* out) { follow<32>(next, out); }
__global__ void many_threads(const int* next, int* out) { follow<4>(next, out); }
__global__ void four_at_once(const int* next, int* out) {
    int a = INDEX, b = a + 1024, c = a + 2048, d = a + 3072;
    for (int k = 0; k < 64; k++) { HOP(a); HOP(b); HOP(c); HOP(d); }
    out[INDEX] = a + b + c + d;
}
