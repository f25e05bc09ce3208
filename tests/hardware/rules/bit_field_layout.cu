// Where bit-fields lie, and when one starts a new unit.
struct A { unsigned a : 20, b : 20; };
struct B { char c; int n : 8; short s : 9; };
struct C { unsigned char a : 3; unsigned char : 0; unsigned char b : 3, : 2, c : 3; };
struct D { char c; long long n : 3; };
struct E { char c; int : 4; };
union Colour { struct { unsigned short b : 5, g : 6, r : 5; } part; unsigned short all; };
__device__ A table[2] = {{1, 2}, {0xfffff, 5}};
__global__ void bit_field_layout(const int* in, int* out) {
    out[0] = sizeof(A); out[1] = sizeof(B); out[2] = sizeof(C); out[3] = sizeof(D); out[4] = sizeof(E);
    Colour c;
    c.all = 0;
    c.part.r = in[7]; c.part.g = in[2]; c.part.b = in[0];
    out[5] = c.all;
    c.all = 0x1234 * in[0];
    out[6] = c.part.g;
    table[1].a += in[1];
    out[7] = table[1].a * 100 + table[1].b * 10 + table[0].b;
}
