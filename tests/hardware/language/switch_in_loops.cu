enum Kind { SKIP = -1, STOP = 4, DOUBLE };
__device__ int classify(char c) {
    switch (c) { case 'a': case 'e': return 1; default: break; case 'z' - 1: return 2; }
    switch ((long long)c << 33) { case 98LL << 33: return 3; }
    return 0;
}
__global__ void switch_in_loops(unsigned* out) {
    int t = threadIdx.x; unsigned h = 1;
    for (int i = 0; i < 8; i++) {
        switch ((t + i * i) % 8 - 1) {
            case SKIP: continue;
            default: h += 3;
            case 0: { int k = i; do { if (k & 1) continue; if (k == 2) break; h += k; } while (k-- > 0); } break;
            case STOP: if (t & 1) break; h ^= 0x55;
            case DOUBLE:
                switch (t & 3) { case 0: continue; case 1: h *= 2; break; case 2: ; }
                int extra; extra = i; h += extra;
        }
        h = h * 31 + classify('a' + (t * 2 + i) % 26);
    }
    switch (t) {}
    switch (t > 5) case true: h++;
    out[t] = h;
}
