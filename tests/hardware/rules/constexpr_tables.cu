// Tables that the compiler fills, read with an index from the data.
template <int N> struct Primes {
    int v[N];
    __host__ __device__ constexpr Primes() : v{} {
        for (int n = 2, found = 0; found < N; n++) {
            bool prime = true;
            for (int i = 0; i < found; i++) if (n % v[i] == 0) { prime = false; break; }
            if (prime) v[found++] = n;
        }
    }
    __host__ __device__ constexpr int operator[](int i) const { return v[i]; }
};
struct Crc { unsigned v[16]; };
__host__ __device__ constexpr Crc make_crc() {
    Crc t{};
    unsigned n = 0;
    for (unsigned& c : t.v) { c = n++; for (int k = 0; k < 4; k++) c = c & 1 ? 0xedb88320 ^ c >> 1 : c >> 1; }
    return t;
}
__constant__ Primes<20> PRIMES;
__device__ constexpr Crc CRC = make_crc();
__global__ void constexpr_tables(const int* in, int* out) {
    constexpr Primes<6> few;
    static constexpr int WEIGHTS[2][3] = {{1, 2, few[4]}, {4}};
    constexpr auto cube = [](int n) { return n * n * n; };
    char cells[few[5] + cube(2)];
    out[0] = PRIMES[in[7]]; out[1] = CRC.v[in[4]]; out[2] = few[in[0]]; out[3] = sizeof(cells); out[4] = WEIGHTS[0][in[1]] * 10 + WEIGHTS[1][in[1]];
}
