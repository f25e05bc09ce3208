// uninitialized: Only half of the array is set, and a copy of the rest is printed.
#include <cstdio>
#include <cstdlib>

int main() {
    int* x = new int[8];
    for (int i = 0; i < 4; i++) x[i] = i;
    int last = x[7];
    printf("%d\n", last);
    printf("%d\n", x[6]);
}
