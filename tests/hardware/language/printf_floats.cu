#include <cstdio>
__global__ void printf_floats(const double* in) {
    double v = in[threadIdx.x];
    float f = v;
    printf("%f|%.0f|%#.0f|%10.2f|%-10.2f|%010.2f|%+.1f|% .1f|%lf\n", f, f, f, f, f, f, f, f, -f);
    printf("%e|%.0e|%E|%14.3e|%g|%G|%.3g|%.10g|%.0g|%12g|%.17g\n", v, v, v, v, v, v, v, v, v, v, v);
    printf("%a|%A|%.2a|%.0a|%#.3g\n", v, f, v, v, v);
}
