__global__ void declaring_statements(int* out) {
    int t = threadIdx.x, *o = out + 6 * t, s = 0;
    if (int rest = t % 3) s = rest; else if (int half = t / 2) s = 10 * half + rest; else s = -1;
    *o++ = s;
    unsigned bits = t * 37;
    while (int lowest = __ffs(bits)) { bits &= bits - 1; if (lowest == 2) continue; s += lowest; }
    *o++ = s;
    switch (int k = t & 3) { case 1: s += k; break; case 2: s -= k; }
    if (int square = t * t; square > 10) s += square;
    *o++ = s;
    int v[4] = {t, 2, 3, 4}, grid[2][2] = {{1, t}, {3, 4}};
    for (int& x : v) x *= 2;
    for (auto x : v) { if (x == 4) continue; if (x > 10) break; s += x; }
    *o++ = s;
    for (const auto& row : grid) for (float x : row) s += x / 2;
    *o++ = s; *o++ = v[0];
}
