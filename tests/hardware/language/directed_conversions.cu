#define ALL(name, x) *o++ = name##_rz(x); *o++ = name##_ru(x); *o++ = name##_rd(x);

__global__ void directed_conversions(const long long* in, double* out) {
    long long x = in[threadIdx.x];
    double* o = out + 21 * threadIdx.x;
    ALL(__int2float, (int)x)
    ALL(__uint2float, (unsigned)x)
    ALL(__double2float, x / 3.0)
    ALL(__ll2float, x)
    ALL(__ll2double, x)
    ALL(__ull2float, x)
    ALL(__ull2double, x)
}
