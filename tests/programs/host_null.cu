// out_of_bounds: The pointer is never given memory.
#include <cstdio>
#include <cstdlib>

int main() {
    int* x = NULL;
    x[3] = 1;
}
