__global__ void float_conversions(const double* in, long long* whole, double* real) {
    double d = in[threadIdx.x], *r = real + 12 * threadIdx.x;
    float f = d;
    long long* o = whole + 16 * threadIdx.x;
    *o++ = (int)d; *o++ = f; *o++ = (unsigned)fabs(d); *o++ = (unsigned long long)(d * d * 17); *o++ = (bool)f;
    *o++ = f == d; *o++ = !f + !!d; *o++ = int(f) + unsigned(2.9) + static_cast<short>(-3.9);
    int i = 7; i *= 1.5; *o++ = i; i += f; *o++ = i; i /= 2.0f; *o++ = i;
    *o++ = 16777217 == 16777216.0f; *o++ = __float_as_int(1e-40f * f); *o++ = __float_as_uint(-0.0f * f);
    *o++ = __double_as_longlong(d / 0.0); *o++ = 0.1f + 0.2f == 0.3f;
    *r++ = f * 0.1; *r++ = f * 0.1f; *r++ = 1 / 2 * f + 1 / 2.f; *r++ = (float)0xffffffffffffffffull;
    *r++ = (float)((long long)d * 123456789); *r++ = (float)(unsigned)(int)d; *r++ = d < 0 ? 1 : f;
    *r++ = f++; *r++ = --d; f += 0.1; *r++ = f; *r++ = .5e1f + 5. + 0x1.8p1 + 1E-3; *r++ = 'a' * 0.5f + true;
}
