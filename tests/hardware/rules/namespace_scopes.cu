// Nested, inline, unnamed and renamed namespaces, and what hides what.
constexpr int N = 1;
namespace { __device__ int f(int) { return 1; } }
namespace a { constexpr int N = 2; __device__ int f(double) { return 2; } }
namespace a::b { __device__ int g() { return f(0) * 100 + N * 10 + ::N; } }
namespace lib { inline namespace v2 { __device__ int h() { return 7; } } namespace v1 { __device__ int h() { return 6; } } }
namespace both { using namespace lib; using a::f; using ::f; }
namespace short_name = a::b;
namespace a { __device__ int later(); }
__device__ int a::later() { return N; }
__global__ void namespace_scopes(const int* in, int* out) {
    out[0] = short_name::g(); out[1] = lib::h() * 10 + lib::v1::h(); out[2] = both::h(); out[3] = both::f(1) * 10 + both::f(1.0); out[4] = a::later();
    { using a::f; out[5] = f(in[0]); }
    { using namespace a; out[6] = f(in[0]) * 10 + f(0.5); }
    { using a::N; out[7] = N; }
    int N = ::N + in[2];
    { int before = N, N = before * 2; out[8] = N; }
    out[9] = N;
}
