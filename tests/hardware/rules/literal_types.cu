// A literal's type follows its base, size and suffix.
template <class T> __device__ int kind(T) { return sizeof(T) * 100 + (T(0.5) != 0) * 10 + (T(-1) < 0); }
__host__ __device__ constexpr int operator""_KiB(unsigned long long n) { return n * 1024; }
__global__ void literal_types(const int* in, int* out) {
    out[0] = kind(2147483647); out[1] = kind(2147483648); out[2] = kind(0x80000000); out[3] = kind(0x100000000); out[4] = kind(0xffffffffffffffff);
    out[5] = kind(1ul); out[6] = kind(1.f); out[7] = kind(1e3); out[8] = kind('a'); out[9] = kind(sizeof(int));
    out[10] = 0b1010'0101 + 017 + 1'000; out[11] = 0x1.8p3f; out[12] = '\n' + '\101' + '\x10'; out[13] = sizeof("a\0b" "cd"); out[14] = R"(a\n)"[1]; out[15] = 48_KiB;
    out[16] = (0.1f == 0.1) + 2 * (in[0] * 0.1f == in[0] * 0.1); out[17] = (true and not false) bitor 4;
}
