// Each translation unit has its own macros and its own `static` names, and shares the rest.
#include <stdio.h>
#include "shared.h"
#define SIZE 1
const int limit = 10;
static int calls;
static int helper() { return SIZE + calls++; }
namespace { struct Local { int value = 100; }; }
typedef int Number;
enum { Mode = 1 };

int main() {
    Counter counter;
    helper();
    int other = from_other(counter);
    printf("%d %d %d %d %zu %d\n", other, helper(), limit, Local().value, sizeof(Number), Mode);
    printf("%d %d %d %d\n", counter.count, next_number(), total + Counter::made, from_c(twice(2)));
}
