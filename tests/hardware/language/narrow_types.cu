__global__ void narrow_types(const int* in, int* out) {
    int v = in[threadIdx.x], *o = out + 24 * threadIdx.x;
    signed char c = v; unsigned char u = v; short s = v; unsigned short w = v; bool b = v & 2;
    *o++ = c += 100; *o++ = u -= 201; *o++ = s *= 3; *o++ = w <<= 3;
    *o++ = c >>= 1; *o++ = u /= -3; *o++ = s %= 7u; *o++ = w ^= -1;
    *o++ = c++; *o++ = --u; *o++ = ~u; *o++ = -w;
    *o++ = b += 2; *o++ = b -= 1; *o++ = b |= v & 4; *o++ = b + b + !b - ~b;
    u = 255; *o++ = u++; *o++ = u;
    c = 10; c *= 2.55f; *o++ = c;
    unsigned char bytes[2] = {250, 3};
    *o++ = bytes[0] += v; *o++ = bytes[1]-- - 4; *o++ = (bytes[0] << 8 | bytes[1]) >> 3;
    *o++ = (char)200 == 200; *o++ = (unsigned short)(signed char)v + (short)(unsigned char)v;
}
