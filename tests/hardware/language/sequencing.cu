__device__ int bump(int* p) { return ++*p; }
__device__ int add_ten(int& x) { x += 10; return 1; }
__global__ void sequencing(int* out) {
    int t = threadIdx.x, *o = out + 20 * t, a = t, b = 2, c, v[4] = {0};
    c = (a++, b += a, a * b); *o++ = c;
    a = b = c = t + 1; *o++ = a + b + c;
    a += b *= c -= 3; *o++ = a;
    *o++ = t == 0 ? 10 : t == 1 ? 20 : t == 2 ? (b, 30) : 40;
    *o++ = t & 1 ? t & 2 ? 1 : 2 : t & 2 ? 3 : 4;
    t > 1 ? a = 5 : b = 6; *o++ = a * 10 + b;
    *o++ = a-- && b++ || c++; *o++ = a * 100 + b * 10 + c;
    t & 1 && bump(&c); *o++ = c;
    int k = 0; v[k++] += 5; v[k++]++; *o++ = v[0] * 100 + v[1] * 10 + k;
    v[k++] = k; *o++ = v[2];
    int n = 1; n += add_ten(n); *o++ = n;
    *o++ = 1 + 2 << t & 12 ^ 5 | t == 2; *o++ = - -t + +t - ~t * !t; *o++ = 3 > t > 0;
    for (a = 0, b = 9; a < b; a++, b -= t) c += a; *o++ = c;
    (void)n; t ? (void)bump(&c) : (void)0; *o++ = c;
    k = t; k = k++ + 1; *o++ = k;
    *o++ = (t and not (t bitand 2)) or t == 3; *o++ = t[v];
}
