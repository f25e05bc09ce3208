// out_of_bounds: malloc is given a count, and the loop writes far past it.
#include <cstdio>
#include <cstdlib>

int main() {
    float* x = (float*)malloc(100);
    for (int i = 0; i < 100; i++) x[i] = i;
    float sum = 0;
    for (int i = 0; i < 100; i++) sum += x[i];
    printf("%g\n", sum);
}
