__global__ void float_parts(const float* in, double* real, int* whole) {
    float x = in[threadIdx.x]; double d = x / 3.0, *r = real + 16 * threadIdx.x;
    int e, *o = whole + 6 * threadIdx.x, big = 16777217 + 2 * threadIdx.x;
    *r++ = frexpf(x, &e); *o++ = e; *r++ = frexp(d, &e); *o++ = e;
    *r++ = nextafterf(x, 1); *r++ = nextafter(d, -1.0); *r++ = logbf(x ? x : 1); *o++ = ilogbf(x);
    *o++ = __double2hiint(d); *o++ = __double2loint(d); *r++ = __hiloint2double(__double2hiint(d), 0); *o++ = isnan(nanf(""));
    *r++ = __int2float_rn(big); *r++ = __uint2float_rn(-big);
    *r++ = __double2float_rn(d);
    *r++ = scalbn(x, -2); *r++ = __ll2double_rn(big * 1000000007LL);
}
