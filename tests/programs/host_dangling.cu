// use_after_free: The array ends with its function.
#include <cstdio>
#include <cstdlib>

int* squares() {
    int cells[2] = {0, 1};
    int* first = cells;
    return first;
}

int main() { printf("%d\n", squares()[1]); }
