// Where the fast functions part from the plain ones.
__global__ void fast_functions(const int* in, int* out) {
    float x = in[0], zero = x - 3, huge = x * 1e38f, inf = 1 / zero;
    out[0] = isnan(__powf(-x, 2.0f + zero)); out[1] = rintf(powf(-x, 2.0f + zero)); out[2] = rintf(__powf(x, 4.0f + zero)); out[3] = __powf(zero, x) == 0;
    out[4] = __fdividef(huge, huge) == 0; out[5] = huge / huge; out[6] = isnan(__fdividef(inf, huge)); out[7] = rintf(100 * __fdividef(x, in[2]));
    out[8] = fdividef(huge, huge); out[9] = isinf(__logf(zero)); out[10] = rintf(1000 * __expf(-x));
}
