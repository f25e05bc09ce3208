// Dot products of packed integers, and the search for a set bit.
#define DOTS(T, Half, Byte, Halves, Bytes) \
    D T __dp4a(T a, T b, T c) { \
        for (int at = 0; at < 32; at += 8) c += unsigned((Byte)(a >> at) * (Byte)(b >> at)); \
        return c; \
    } \
    D T __dp2a_lo(T a, T b, T c) { return c + unsigned((Half)a * (Byte)b + (Half)(a >> 16) * (Byte)(b >> 8)); } \
    D T __dp2a_hi(T a, T b, T c) { return __dp2a_lo(a, b >> 16, c); } \
    D T __dp4a(Bytes a, Bytes b, T c) { return c + unsigned(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w); } \
    D T __dp2a_lo(Halves a, Bytes b, T c) { return c + unsigned(a.x * b.x + a.y * b.y); } \
    D T __dp2a_hi(Halves a, Bytes b, T c) { return c + unsigned(a.x * b.z + a.y * b.w); }
DOTS(int, short, signed char, short2, char4)
DOTS(unsigned, unsigned short, unsigned char, ushort2, uchar4)

// Without a branch, as it is one instruction. A search downwards is one upwards in the mirrored mask.
D unsigned __fns(unsigned mask, unsigned base, int offset) {
    unsigned down = offset >> 31, from = (base ^ down) & 31, wanted = abs(offset) + (offset == 0), at = 0;
    unsigned bits = ((mask & ~down) | (__brev(mask) & down)) & (1u | -(offset != 0)) << from;
    for (int step = 16; step; step /= 2) at += step * (__popc(bits & ((1u << (at + step)) - 1)) < wanted);
    return ((at ^ down) & 31) | -(__popc(bits) < wanted);
}
