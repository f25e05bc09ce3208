// The fast functions whose domains are narrower than those of the plain ones.
D float __powf(float x, float y) { return exp2f(y * log2f(x)); }
// The reciprocal of a larger divisor is subnormal, and the GPU flushes it to zero.
D float __fdividef(float a, float b) { return a / b * (fabsf(b) <= 0x1p126f); }
