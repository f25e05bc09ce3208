// Declarations that read inside out, and statements that look like them.
typedef int Row[3];
using Fn = int(int);
__device__ Fn twice;
__device__ int twice(int v) { return 2 * v; }
struct Size { int v; __device__ Size(int v = 4) : v(v) {} };
template <int N> struct Is { static constexpr int v = N; };
__global__ void declarator_shapes(const int* in, int* out) {
    Row m[2] = {{1, 2, 3}, {4, 5, 6}};
    int *a, b = 0, (*row)[3] = m, *each[2] = {m[1], m[0]}, **cursor = each;
    Fn* table[1] = {twice};
    out[0] = sizeof(a) * 10 + sizeof(b); out[1] = (*++row)[in[1]]; out[2] = *++*++cursor; out[3] = sizeof(int (*)[3]) * 100 + sizeof(int* [3]); out[4] = (*table)(in[0]);
    Size(c);
    Size d((Size(in[2]))), e(int(in[3] + 0.5));
    out[5] = c.v * 100 + d.v * 10 + e.v; out[6] = Is<(8 >> 1)>::v + Is<Is<2>::v>::v;
    { int Size = in[0]; out[7] = (Size)-1; out[8] = Size * b + 2[in]; }
    struct Local { int v; __device__ int get() const { return v + 1; } } local{in[4]};
    out[9] = local.get();
}
