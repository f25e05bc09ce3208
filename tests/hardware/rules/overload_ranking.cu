// An exact match beats a promotion, which beats a conversion, which beats a constructor.
struct Any { __device__ Any(double) {} };
struct A {}; struct B : A {}; struct C : B {};
__device__ int f(int) { return 1; }
__device__ int f(double) { return 2; }
__device__ int f(unsigned) { return 3; }
__device__ int g(Any) { return 1; }
__device__ int g(char) { return 2; }
__device__ int p(bool) { return 1; }
__device__ int p(const void*) { return 2; }
__device__ int p(const A*) { return 3; }
__device__ int p(const B*) { return 4; }
__device__ int p(decltype(nullptr)) { return 5; }
__device__ int r(const A&) { return 1; }
__device__ int r(B) { return 2; }
__device__ int two(int, double) { return 1; }
__device__ int two(long, float) { return 2; }
__device__ int only(int) { return 1; }
__device__ int only(float) = delete;
__global__ void overload_ranking(const int* in, int* out) {
    C c;
    out[0] = f('a'); out[1] = f(true); out[2] = f(1.0f); out[3] = f((unsigned short)1); out[4] = f(in[0] + 1u); out[5] = f(0x80000000); out[6] = g(2.5);
    out[7] = p(in); out[8] = p(&c); out[9] = p((A*)&c); out[10] = p(nullptr); out[11] = p("text"); out[12] = p(0.5); out[13] = r(c); out[14] = r(A{});
    out[15] = two('a', 1.0); out[16] = two(1L, 1); out[17] = only((short)1);
}
