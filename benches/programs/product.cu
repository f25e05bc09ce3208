// The check that a course's program makes on the host.
#include <cstdio>
#include <cstdlib>

int main() {
    const int n = 384;
    float* a = (float*)malloc(n * n * sizeof(float));
    float* c = (float*)malloc(n * n * sizeof(float));
    for (int i = 0; i < n * n; i++) a[i] = rand() % 10;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
            float sum = 0;
            for (int k = 0; k < n; k++) sum += a[row * n + k] * a[k * n + column];
            c[row * n + column] = sum;
        }
    printf("%g\n", c[n * n - 1]);
}
