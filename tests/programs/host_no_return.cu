// uninitialized: One way through the function has no return.
#include <cstdio>
#include <cstdlib>

int sign(int x) {
    if (x > 0) return 1;
}

int main() { printf("%d\n", sign(-1)); }
