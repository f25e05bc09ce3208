#include "shared.h"
#ifndef SIZE
#define SIZE 2
#endif
const int limit = 20;
static int calls;
static int helper();
namespace { struct Local { int value = 200; }; }
typedef double Number;
enum { Mode = 4000 };
int total = twice(limit);
int Counter::made = 3;

void Counter::add(int more) { count += more; }

int from_other(Counter& counter) {
    counter.add(next_number() + limit);
    return helper() + Local().value + sizeof(Number) + Mode;
}

static int helper() { return SIZE + calls++; }
