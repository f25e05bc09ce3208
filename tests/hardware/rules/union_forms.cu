// Unions share storage, may have no name, and may have methods.
union Word { unsigned u; float f; unsigned char bytes[4]; };
union Wide { char c[9]; double d; };
struct Vec { union { struct { int x, y, z; }; int v[3]; }; };
struct Value {
    bool is_real;
    union { int whole = 4; float real; };
    __device__ float get() const { return is_real ? real : whole; }
};
union Key { long long all; int part[2]; __device__ Key(int lo, int hi) : part{lo, hi} {} __device__ int high() const { return all >> 32; } };
__global__ void union_forms(const int* in, int* out) {
    Word w{0x40490fdb};
    out[0] = w.f * 1000; out[1] = w.bytes[in[1]];
    w.f = in[0];
    Word copy = w;
    out[2] = copy.u; out[3] = sizeof(Wide) * 100 + sizeof(Vec);
    Vec v{{{1, 2, 3}}};
    v.v[in[1]] += 5;
    out[4] = v.z;
    Value a{false}, b{true};
    b.real = 2.5f;
    out[5] = a.get() * 100 + b.get() * 10; out[6] = Key(1, -in[3]).high();
    union { int i; short s[2]; };
    i = in[0] << 16 | 9;
    out[7] = s[1] * 10 + s[0];
}
