// uninitialized: The sum starts as anything.
#include <cstdio>
#include <cstdlib>

int main() {
    float sum;
    for (int i = 0; i < 4; i++) sum += i;
    if (sum > 1) printf("%g\n", sum);
}
