__global__ void loop_forms(int* out) {
    int t = threadIdx.x, *o = out + 8 * t, n = t, s = 0;
    do s += n; while (--n > 0);
    *o++ = s;
    for (n = 0; n * n < t * 5; n++);
    *o++ = n;
    for (;;) { if (++n % 4) continue; break; }
    *o++ = n;
    do { if (t & 1) break; if (t & 2) continue; s = -s; } while (0);
    *o++ = s;
    if (t > 2) if (t > 5) s = 1; else s = 2;
    *o++ = s;
#pragma unroll 2
    for (unsigned char c = 250 + t / 2; c != 2; c++) s++;
    *o++ = s;
    for (float x = 0; x < t; x += 0.3f) while (true) if (++s % 3 == 0) break;
    *o++ = s;
    for (size_t i = t; i-- > 0;) for (int j = 0; j < i; ++j) { if (j == 3) break; else if (j == 1) continue; s += j; }
    *o++ = s;
}
