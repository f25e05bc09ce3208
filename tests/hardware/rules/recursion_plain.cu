// Recursion whose depth comes from the data.
__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
__device__ int fibonacci(int n) { if (n < 2) return n; return fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
template <class T> __device__ T power(T x, int n) { if (!n) return 1; T h = power(x, n / 2); return n % 2 ? h * h * x : h * h; }
__device__ int ackermann(int m, int n) { return !m ? n + 1 : ackermann(m - 1, n ? ackermann(m, n - 1) : 1); }
__global__ void recursion_plain(const int* in, int* out) {
    out[0] = factorial(in[3]); out[1] = fibonacci(in[4]); out[2] = gcd(in[3] * 12, in[2] * 18);
    out[3] = power(in[0], in[4]); out[4] = 1000 * power(1.5f, in[2]); out[5] = ackermann(in[1], in[1]);
}
