#include <cmath>
#include <cstdio>
#include <cstdlib>

int main() {
    double total = 0;
    for (int i = 0; i < 4000000; i++) {
        float x = rand() / (float)RAND_MAX;
        total += sqrtf(x) + fabs(sin(x));
    }
    printf("%.2f\n", total);
}
