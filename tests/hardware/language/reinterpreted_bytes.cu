union Bits { float f; unsigned u; unsigned char b[4]; };
__global__ void reinterpreted_bytes(const float* in, unsigned* out) {
    int t = threadIdx.x;
    unsigned* o = out + 10 * t;
    float4 four = reinterpret_cast<const float4*>(in)[t];
    Bits bits; bits.f = four.y;
    *o++ = bits.u; *o++ = bits.b[3];
    unsigned word = 0x11223344 + t; unsigned char* bytes = (unsigned char*)&word;
    bytes[1] = bytes[0] + bytes[3]; *o++ = word;
    *o++ = ((const unsigned char*)in)[7 + t]; *o++ = __ldg(in + t + 2) * 4;
    uchar4 pixel = make_uchar4(t, 300, 3, 4); *o++ = pixel.x + pixel.y;
}
