// CUDA's min, max, abs and pow with arguments of different types.
template <class T> __device__ int kind(T) { return sizeof(T) * 100 + (T(0.5) != 0) * 10 + (T(-1) < 0); }
#define KIND(call) kind(decltype(call)())
__global__ void mixed_overloads(const int* in, int* out) {
    int i = -in[0]; unsigned u = in[1]; long l = -in[2]; size_t z = in[3]; long long ll = i; unsigned long long ull = u;
    float f = in[0] + 0.5f; double d = in[1] + 0.25; short h = i; unsigned char c = 200;
    out[0] = KIND(min(i, u)); out[1] = min(i, u); out[2] = KIND(max(u, i)); out[3] = KIND(min(l, z)); out[4] = min(l, z); out[5] = KIND(max(ll, ull));
    out[6] = KIND(min(h, c)); out[7] = max(h, c); out[8] = KIND(min(f, d)); out[9] = 100 * min(f, d); out[10] = KIND(max(f, f)); out[11] = KIND(min(l, l));
    out[12] = KIND(abs(h)); out[13] = KIND(abs(l)); out[14] = KIND(abs(ll)); out[15] = KIND(abs(f)); out[16] = 10 * abs(-f); out[17] = KIND(abs(d)); out[18] = KIND(fabs(i));
    out[19] = KIND(pow(f, f)); out[20] = KIND(pow(f, 2)); out[21] = KIND(pow(i, 2)); out[22] = KIND(pow(2, f)); out[23] = KIND(powf(d, i)); out[24] = rint(pow(-d, 3) * 64);
    out[25] = KIND(sqrt(f)); out[26] = KIND(sqrt(u)); out[27] = KIND(sqrtf(d)); out[28] = KIND(floor(f)); out[29] = KIND(exp(i)); out[30] = KIND(fmin(f, d));
    out[31] = KIND(fmod(f, 2)); out[32] = KIND(fma(f, f, f)); out[33] = KIND(fma(f, d, f)); out[34] = KIND(round(f)); out[35] = KIND(atan2(f, f));
    out[36] = fmaxf(16777216 + in[0] - 2, 0); out[37] = umin(i, 7); out[38] = KIND(min(threadIdx.x, 5)); out[39] = KIND(min(warpSize, 5));
}
