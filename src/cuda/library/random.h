// cuRAND's device functions, on a generator of our own: the distributions are cuRAND's, the numbers are not.
struct curandState { unsigned key, count; };
typedef curandState curandState_t, curandStateXORWOW, curandStateXORWOW_t, curandStateMRG32k3a, curandStateMRG32k3a_t,
    curandStatePhilox4_32_10, curandStatePhilox4_32_10_t;
D unsigned __scramble(unsigned x) {
    x = (x ^ x >> 16) * 0x7feb352d;
    x = (x ^ x >> 15) * 0x846ca68b;
    return x ^ x >> 16;
}
D void curand_init(size_t seed, size_t sequence, size_t offset, curandState* s) {
    s->key = __scramble(__scramble(seed ^ seed >> 32) + sequence);
    s->count = offset;
}
D unsigned curand(curandState* s) { return __scramble(s->key + __scramble(++s->count)); }
D double curand_uniform_double(curandState* s) { return (curand(s) + 1.0) / 4294967296.0; }
D float curand_uniform(curandState* s) { return curand_uniform_double(s); }
D double curand_normal_double(curandState* s) {
    return sqrt(-2 * log(curand_uniform_double(s))) * cospi(2 * curand_uniform_double(s));
}
D float curand_normal(curandState* s) { return curand_normal_double(s); }
