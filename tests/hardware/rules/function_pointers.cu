// Pointers to functions as variables, arguments, results and fields.
typedef int (*Op)(int, int);
__device__ int add(int a, int b) { return a + b; }
__device__ int mul(int a, int b) { return a * b; }
__device__ float mul(float a, float b) { return a * b + 0.5f; }
template <int N> __device__ int shifted(int a, int b) { return (a << N) + b; }
__device__ int fold(const int* a, int n, int f(int, int)) { int r = a[0]; for (int i = 1; i < n; i++) r = f(r, a[i]); return r; }
__device__ int (*choose(bool sum))(int, int) { if (sum) return add; return &mul; }
template <Op F> __device__ int fixed(int a) { return F(a, a); }
struct Step { Op op; int by; static __device__ int sub(int a, int b) { return a - b; } };
__global__ void function_pointers(const int* in, int* out) {
    Op f = nullptr;
    out[0] = f ? 1 : 2;
    f = choose(in[0] > 5);
    out[1] = (*f)(in[0], in[2]); out[2] = (f == add) + 2 * (f != nullptr); out[3] = fold(in, 4, shifted<2>); out[4] = fixed<mul>(in[3]);
    float (*real)(float, float) = mul;
    out[5] = 10 * real(in[0], 2);
    Step steps[] = {{add, 4}, {Step::sub, 1}, {[](int a, int b) { return a % b; }, 4}};
    int v = in[3];
    for (const Step& s : steps) v = s.op(v, s.by);
    int (&named)(int, int) = add;
    out[6] = v; out[7] = named(v, 1); out[8] = sizeof(Step);
}
