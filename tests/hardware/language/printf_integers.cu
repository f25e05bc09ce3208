#include <cstdio>
__global__ void printf_integers(const int* in) {
    int v = in[threadIdx.x];
    printf("%d|%i|%5d|%-5d|%05d|%+d|% d|%.3d|%8.3d|%.0d|%+05d|%-+6d|\n", v, v, v, v, v, v, v, v, v, v, v, v);
    printf("%u|%o|%#o|%x|%X|%#X|%#010x|%#.0o|%hd|%hu|%hx\n", v, v, v, v, v, v, v, v, v, v, v);
    printf("%ld|%lu|%lld|%llu|%llx|%016llX|%d|%d\n", v * 100000L, (size_t)v, -(1LL << 40) + v, (unsigned long long)v, (long long)v, 255ull, v > 0, (char)v);
    printf("%c|%3c|%-3c|%s|%6s|%-6s|%.2s|%6.1s|100%%|%p\n", 'A' + threadIdx.x, 'x', 'y', v ? "yes" : "no", "ab", "cd", "efgh", "ij", (void*)0);
}
