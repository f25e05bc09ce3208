// Constants from loops, switches, references and local arrays.
__host__ __device__ constexpr int log2_up(unsigned n) { int k = 0; while ((1u << k) < n) k++; return k; }
__host__ __device__ constexpr void exchange(int& a, int& b) { int t = a; a = b; b = t; }
__host__ __device__ constexpr int median(int a, int b, int c) {
    int v[] = {a, b, c};
    for (int i = 0; i < 3; i++) for (int* p = v; p < v + 2; ++p) if (p[0] > p[1]) exchange(p[0], p[1]);
    return v[1];
}
__host__ __device__ constexpr unsigned hash(const char* s) { unsigned h = 2166136261u; for (; *s; s++) h = (h ^ *s) * 16777619u; return h; }
__host__ __device__ constexpr double root(double x) { double r = x; int i = 0; do r = (r + x / r) / 2; while (++i < 20); return r; }
__host__ __device__ constexpr int days(int m) { switch (m) { case 2: return 28; case 4: case 6: return 30; default: break; } return 31; }
template <int N> struct Is { static constexpr int v = N; };
__global__ void constexpr_loops(const int* in, int* out) {
    char cells[log2_up(1000)];
    static_assert(median(9, 1, 4) == 4, "");
    out[0] = sizeof(cells); out[1] = Is<median(7, 30, 12)>::v; out[2] = median(in[0], in[1], in[2]); out[3] = Is<int(root(2) * 1e6)>::v; out[4] = Is<days(4) + days(7)>::v;
    switch (hash(in[0] == 3 ? "sum" : "max")) { case hash("max"): out[5] = 1; break; case hash("sum"): out[6] = hash("sum") >> 8; }
}
