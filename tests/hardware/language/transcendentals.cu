__global__ void transcendentals(const float* in, float* out) {
    float x = in[threadIdx.x], *o = out + 44 * threadIdx.x, s, c;
    *o++ = expf(x); *o++ = exp2f(x); *o++ = exp10f(x); *o++ = expm1f(x); *o++ = logf(x); *o++ = log2f(x); *o++ = log10f(x); *o++ = log1pf(x);
    *o++ = sinf(x); *o++ = cos(x); *o++ = tanf(x); *o++ = asinf(x); *o++ = acosf(x); *o++ = atanf(x); *o++ = atan2f(-x, -1); *o++ = sinpif(x);
    *o++ = sinhf(x); *o++ = coshf(x); *o++ = tanhf(x); *o++ = asinhf(x); *o++ = acoshf(1 + x); *o++ = atanhf(x); *o++ = erff(x); *o++ = erfcf(x);
    *o++ = pow(-x, 3); *o++ = powf(x, x); *o++ = pow(2, threadIdx.x); *o++ = rsqrtf(x); *o++ = cbrtf(-x); *o++ = hypotf(x, 2); *o++ = tgammaf(x); *o++ = lgammaf(x);
    *o++ = __expf(x); *o++ = __logf(x); *o++ = __sinf(x) + __cosf(x); *o++ = __powf(x, 2); *o++ = __fdividef(1, x); *o++ = normcdff(x);
    sincosf(x, &s, &c); *o++ = s - c; __sincosf(x, &s, &c); *o++ = s * c; sincospif(x, &s, &c); *o++ = s + 2 * c;
    *o++ = rhypotf(x, 2); *o++ = norm3df(x, 1, 2); *o++ = norm4df(x, 1, 2, -3);
}
