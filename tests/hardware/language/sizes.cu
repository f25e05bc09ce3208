#include <stdint.h>
typedef short Row[5];
__device__ int length_of(int a[10]) { return sizeof(a); }
__global__ void sizes(int* out) {
    char c = 1; Row grid[3]; float f = 1; int n = 0, *o = out, other = sizeof(o), ten[10];
    *o++ = sizeof c; *o++ = sizeof(+c); *o++ = sizeof(c + c); *o++ = sizeof 'a'; *o++ = sizeof(c < 1);
    *o++ = sizeof grid; *o++ = sizeof grid[0]; *o++ = sizeof **grid; *o++ = sizeof &grid; *o++ = sizeof(grid + 0);
    *o++ = sizeof "abc"; *o++ = sizeof(int[2][3]); *o++ = sizeof(char*[3]); *o++ = sizeof(char (*)[3]);
    *o++ = sizeof(n++); *o++ = n; *o++ = sizeof(c ? c : c); *o++ = sizeof(c ? c : f); *o++ = sizeof(n, c);
    *o++ = sizeof(1 << 2LL); *o++ = sizeof(long) + sizeof(unsigned long long int); *o++ = sizeof(sizeof(c));
    *o++ = sizeof(c += 1.0); *o++ = sizeof(c++); *o++ = length_of(ten); *o++ = other; *o++ = sizeof(int) - 5 > 0;
    *o++ = sizeof(sqrt(f)); *o++ = sizeof(sqrt(n)); *o++ = sizeof(pow(f, 2)); *o++ = sizeof(pow(f, 2.0));
    *o++ = sizeof(min(f, 1.0)); *o++ = sizeof(abs(c)); *o++ = sizeof(__any_sync(1, n)); *o++ = sizeof(fmax(f, n));
    *o++ = sizeof(__shfl_sync(1, c, 0)); *o++ = alignof(double); *o++ = alignof(Row);
    *o++ = std::size_t(3) + (size_t)-1;
}
