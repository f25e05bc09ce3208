__device__ bool is_prime(int n) {
    if (n < 2) return false;
    for (int d = 2; d * d <= n; d++) if (n % d == 0) return 0;
    return n;
}
__device__ int next_prime(int n) { while (true) { if (is_prime(++n)) return n; } }
__device__ unsigned char wrap(int n) { if (n & 1) return n * 100; else return -n; }
__device__ void store(int* p, int v) { if (v % 5 == 0) return; *p = v; }
__device__ void forward(int* p, int v) { if (v > 40) return store(p, -v); store(p, v); }
__device__ int gcd(int a, int b) { while (b) { int r = a % b; a = b; b = r; } return a; }
__device__ int digit_sum(int n) { int d[4] = {}, k = 0; for (; n; n /= 10) d[k++] = n % 10; return d[0] + d[1] + d[2]; }
__global__ void nested_returns(int* out) {
    int t = threadIdx.x, twelve = 12;
    out[t] = next_prime(next_prime(t) + wrap(t)) + gcd(gcd(t, twelve), gcd(twelve, t + 2)) * 1000 + twelve;
    forward(out + 16 + t, is_prime(t) || is_prime(t + 2) ? next_prime(t * 4) : wrap(t + 1));
    for (int i = 0; i < next_prime(t); i++) {
        if (digit_sum(i * digit_sum(t * 77)) == 9) return;
        out[32 + t] += i;
    }
}
