typedef unsigned int u32, *u32_pointer;
typedef const u32 fixed;
using real = double;
static const int WIDTH = 4, AREA = WIDTH * WIDTH;
constexpr float HALF = 0.5f;
__device__ int level = 3;
static __device__ __forceinline__ u32 twice(u32);
extern __device__ int later(int, int by = 2);
__device__ int tickets() { static int issued = 100; return atomicAdd(&issued, 1); }
template <typename T> __device__ T same(T x) { return x; }
__global__ void __launch_bounds__(64) qualifiers_and_scopes(int* const out) {
    volatile __shared__ int seen[AREA / 4];
    const volatile u32 t = threadIdx.x;
    int* o = out + 8 * t;
    long unsigned int big = 1; signed small = -1; fixed one = 1; u32 cell = 5; u32_pointer const p = &cell;
    seen[t] = tickets();
    __syncthreads();
    *o++ = seen[0] + seen[1] + seen[2] + seen[3]; *o++ = twice(t) + later(t) + later(t, 5); *o++ = (*p += one) + (big + small);
    int level = 1;
    { int level = 2; { real level = HALF; *o++ = level * 8; } *o++ = level + ::level; }
    for (int level = 7; level < 8; level++) { int t = level; *o++ = t; }
    int T = 3; T *= 2; T <<= 1;
    *o++ = (T) - 1 + same(T);
    { typedef char u32; *o++ = sizeof(u32) + level; }
}
static __device__ __forceinline__ u32 twice(u32 x) { return 2 * x; }
__device__ int later(int x, int by) { return x * by; }
