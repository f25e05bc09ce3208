// Each call has its own arrays, and may refer to those of its callers.
__device__ void sort(int* a, int n) {
    if (n < 2) return;
    int left[4], right[4], l = n / 2, r = n - l;
    for (int i = 0; i < n; i++) (i < l ? left[i] : right[i - l]) = a[i];
    sort(left, l);
    sort(right, r);
    for (int i = 0, j = 0; i + j < n;)
        if (j == r || (i < l && left[i] < right[j])) { a[i + j] = left[i]; i++; } else { a[i + j] = right[j]; j++; }
}
struct Link { int column; const Link* above; };
__device__ void queens(int n, int row, const Link* above, int& found) {
    if (row == n) { found++; return; }
    for (Link here{0, above}; here.column < n; here.column++) {
        bool safe = true;
        int d = 1;
        for (const Link* p = above; p; p = p->above, d++)
            safe &= p->column != here.column && p->column + d != here.column && p->column - d != here.column;
        if (safe) queens(n, row + 1, &here, found);
    }
}
__global__ void recursion_frames(const int* in, int* out) {
    int a[7], digits = 0, found = 0;
    for (int i = 0; i < 7; i++) a[i] = in[i] * 7 % 10;
    sort(a, in[3]);
    for (int v : a) digits = digits * 10 + v;
    queens(in[2], 0, nullptr, found);
    out[0] = digits; out[1] = found;
}
