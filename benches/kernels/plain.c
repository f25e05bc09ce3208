// The same steps as the kernels take, in plain C. Usage: plain NAME SIZE.
// Prints the sum of the results, and the milliseconds of the quickest of ten runs.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { TILE = 16, BLOCK = 256, MOST = 1 << 20, REPEATS = 10 };

int ints[MOST], int_out[MOST];
float a[MOST], b[MOST], float_out[MOST];

__attribute__((noinline)) void collatz(int size) {
    for (int i = 0; i < size; i++) {
        int count = 0;
        for (unsigned n = i + 1; n != 1; count++) n = n % 2 == 1 ? 3 * n + 1 : n / 2;
        int_out[i] = count;
    }
}

__attribute__((noinline)) void product(int n) {
    memset(float_out, 0, sizeof(float) * n * n);
    for (int top = 0; top < n; top += TILE)
        for (int left = 0; left < n; left += TILE)
            for (int first = 0; first < n; first += TILE)
                for (int row = top; row < top + TILE; row++)
                    for (int column = left; column < left + TILE; column++)
                        for (int k = first; k < first + TILE; k++)
                            float_out[row * n + column] += a[row * n + k] * b[k * n + column];
}

__attribute__((noinline)) void scan(int size) {
    for (int first = 0; first < size; first += BLOCK) {
        int* s = memcpy(int_out + first, ints + first, sizeof(int) * BLOCK);
        for (int gap = 1; gap < BLOCK; gap *= 2)
            for (int t = BLOCK - 1; t >= gap; t--) s[t] += s[t - gap];
    }
}

int main(int count, char** words) {
    if (count != 3) return 2;
    void (*work)(int) = !strcmp(words[1], "collatz") ? collatz : !strcmp(words[1], "product") ? product : scan;
    for (int i = 0; i < MOST; i++) a[i] = ints[i] = i, b[i] = 1;
    double quickest = 1e9, sum = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        clock_t start = clock();
        work(atoi(words[2]));
        double took = (clock() - start) * 1000.0 / CLOCKS_PER_SEC;
        if (took < quickest) quickest = took;
    }
    for (int i = 0; i < MOST; i++) sum += int_out[i] + (double)float_out[i];
    printf("%.0f %f\n", sum, quickest);
}
