__device__ int& larger(int& a, int& b) { return a > b ? a : b; }
__global__ void assignable_results(int* out) {
    int t = threadIdx.x, *o = out + 8 * t, even = 0, odd = 0, v[2] = {1, 2};
    for (int i = 0; i <= t; i++) (i & 1 ? odd : even) += i + 1;
    (t < 2 ? v[0] : v[1])++;
    int& chosen = t == 1 ? even : v[1];
    chosen *= 3;
    larger(even, odd) = -1;
    (v[0] += 2) *= 5; ++++v[1]; (odd = odd + 1)--; (t, even) -= 4;
    int* p = &(t & 1 ? v[0] : v[1]);
    *o++ = even; *o++ = odd; *o++ = v[0]; *o++ = v[1]; *o++ = *p;
    *o++ = (t & 1 ? v : v + 1)[0]; *o++ = *&++v[0]; *o++ = (t ? "yes" : "no")[1];
}
