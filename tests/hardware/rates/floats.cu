using Real = float;
#define NAME(name) "float." name
#include "functions.h"

int main() {
    Cost plain = measure_functions();
    MEASURE("fast", 0.7, __sinf(x));
    MEASURE("convert", 0.7, __int_as_float(int(x)));
}
