// Globals and `static` variables: their order, their ends, and functions that take `...`.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
struct Noisy {
    int number;
    Noisy(int number) : number(number) { printf("+%d ", number); }
    ~Noisy() { printf("-%d ", number); }
    static Noisy member;
    static int count;
};
Noisy first(1), unused[2] = {2, 3};
Noisy Noisy::member(4);
int Noisy::count;
const int seven = atoi("7");
int twice = 2 * seven, *pointer = &twice, &reference = *pointer;
const char* names[] = {"a", "b"};
static float large[20000000];
namespace inner { double time = 1.5; }
int link = 3;

int next() {
    static Noisy once(5);
    static int count = once.number, plain;
    return count++ + plain++;
}

double sum(int count, ...) {
    va_list list;
    va_start(list, count);
    double total = 0;
    while (count--) total += va_arg(list, double);
    va_end(list);
    return total;
}

void say(const char* format, ...) {
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}

double apply(double (*function)(double), double x) { return function(x); }

int main() {
    next();
    large[19999999] = 2;
    reference++;
    say("\n%d %d %s %g %g %c\n",
           next(), twice, names[1], large[19999999] + large[0], inner::time, 'c');
    printf("%d %g %g %s %s\n",
           Noisy::count, sum(2, 1.5f, 2.0) + link, apply(sqrt, 16), __func__, __PRETTY_FUNCTION__);
}
