// A file's overloads join CUDA's, and those in a namespace or a class hide them.
struct Vec { int x, y; };
__device__ Vec min(Vec a, Vec b) { return {min(a.x, b.x), min(a.y, b.y)}; }
__device__ int max(int a, int b, int c) { return max(a, max(b, c)); }
__device__ int abs(Vec v) { return abs(v.x) + abs(v.y); }
template <class T> __device__ T max(T a, T b) { return a + b; }
__device__ void atomicAdd(Vec* p, Vec v) { atomicAdd(&p->x, v.x); atomicAdd(&p->y, v.y); }
namespace own {
__device__ int sqrt(int n) { int r = 0; while ((r + 1) * (r + 1) <= n) r++; return r; }
__device__ int min(int a, int b) { return 1000 + ::min(a, b); }
__device__ float use(float x) { return sqrt(x) + min(x, 2.5f); }
}
struct Range { int lo; __device__ int max(int a, int b) const { return lo; } __device__ int use() const { return max(1, 2); } };
__global__ void own_builtin_names(const int* in, int* out) {
    Vec v = min(Vec{in[0], -in[1]}, Vec{1, 4});
    out[0] = v.x * 10 + v.y; out[1] = max(in[0], in[3], in[1]); out[2] = abs(v);
    out[3] = max(in[0], in[2]); out[4] = max<int>(in[0], in[2]); out[5] = max((short)in[0], (short)in[2]); out[6] = max(in[0], 9u);
    out[7] = 10 * own::use(in[7]); out[8] = Range{in[4]}.use();
    int exp = in[1], y1 = 4;
    auto pow = [](int a, int b) { return a * b; };
    out[9] = pow(exp, y1) + ::pow(2.0, 0.0);
    atomicAdd((Vec*)&out[10], v);
    out[11] += 100;
}
