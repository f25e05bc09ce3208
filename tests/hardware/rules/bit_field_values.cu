// A bit-field wraps to its width, and promotes to int if it fits.
enum Kind { LEAF, INNER, ROOT = 3 };
struct Node { unsigned low : 3; int delta : 4; bool flag : 1; Kind kind : 2; unsigned whole : 32; unsigned long long big : 40; };
__global__ void bit_field_values(const int* in, int* out) {
    Node n{1, -2, true, ROOT, 3, 4};
    out[0] = n.low = in[4]; out[1] = n.delta = in[4]; out[2] = n.low - 5 < 0; out[3] = n.whole - 5 < 0;
    n.low += 6; n.flag = in[1];
    out[4] = n.low--; out[5] = --n.low; out[6] = n.flag; out[7] = n.kind; out[8] = n.delta >>= 1;
    n.big -= in[2];
    out[9] = n.big >> 16; out[10] = sizeof(n.low + 0) * 10 + sizeof(n.big + 0);
    const unsigned& copy = n.low;
    auto wide = n.low;
    n.low = 0; wide += 100;
    out[11] = copy * 1000 + wide;
}
