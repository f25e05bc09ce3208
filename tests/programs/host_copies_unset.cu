// Unset memory may be copied, swapped and passed about.
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Half { int set; double unset; };
Half same(Half given) { return given; }

int main() {
    int* cells = (int*)malloc(4 * sizeof(int));
    cells[0] = 7;
    int held = cells[1];
    cells[1] = cells[0];
    cells[0] = held;
    int copy[4];
    memcpy(copy, cells, sizeof copy);
    Half half;
    half.set = copy[1];
    printf("%d\n", same(half).set);
    free(cells);
}
