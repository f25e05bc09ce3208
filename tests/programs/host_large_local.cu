// stack_overflow: 16 MiB do not fit on the stack.
#include <cstdio>
#include <cstdlib>

int main() {
    float x[1 << 22];
    x[0] = 1;
}
