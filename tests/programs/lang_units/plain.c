#include <stdlib.h>

int from_c(int n) {
    int* values = calloc(n, sizeof *values);
    int result = values[n - 1] + n;
    free(values);
    return result;
}
