// A reference of another type binds to a converted copy.
struct Pair { int& a; const int& b; };
__device__ int changed(const int& seen, int& cell) { cell += 10; return seen; }
__device__ int widened(const long& seen, int& cell) { cell += 10; return seen; }
__device__ int (&row(int (&m)[2][2], int i))[2] { return m[i]; }
__device__ void advance(const int*& p) { p += 2; }
__global__ void reference_lifetimes(const int* in, int* out) {
    int x = in[0], y = in[1], m[2][2] = {};
    out[0] = changed(x, x); out[1] = widened(x, x); out[2] = changed(+x, x);
    const float& real = x;
    Pair p{x, y + 1};
    p.a = 1; y = 50;
    out[3] = real; out[4] = p.b * 10 + x;
    (in[0] > 2 ? x : y) = 8;
    (x += 1) *= 2;
    row(m, 1)[0] = x;
    out[5] = m[1][0];
    advance(in);
    out[6] = *in;
}
