// Out of nested loops, backwards, and into a block.
__global__ void goto_jumps(const int* in, int* out) {
    int i, j, n = in[3], steps = 0;
    for (i = 0; i < 8; i++)
        for (j = 0; j < i; j++)
            if (in[i] + in[j] == 18) goto found;
    i = j = -1;
found:
    out[0] = i * 10 + j;
again:
    if (n != 1) { n = n % 2 ? 3 * n + 1 : n / 2; steps++; goto again; }
    out[1] = steps;
    if (in[0] == 3) goto inside;
    if (n == 0) { n += 10; inside: n += 100; } else n += 1000;
    out[2] = n;
    switch (in[1]) { case 1: first: n += 1; break; case 2: n *= 2; goto first; }
    out[3] = n;
}
