// Arithmetic where a processor differs from a GPU, bit-fields, and the order of operands.
#include <cmath>
#include <cstdio>

struct Flags { unsigned low : 3; int sign : 4; long long wide : 40; bool on : 1; };
struct __attribute__((packed)) Tight { char tag; double value; short count; };
struct Point { int x, y; Point(int x, int y) : x(x), y(y) {} };

int counter = 0;
int next() { return ++counter; }
int digits(int a, int b) { return 10 * a + b; }
int& larger(int& a, int& b) { return a > b ? a : b; }

int main() {
    volatile float zero = 0, large = 3e10f, negative = -1.5f;
    volatile int wide_shift = 33;
    printf("%f %f %f %f\n", zero / zero, -(zero / zero), 1 / zero, sqrt((double)negative));
    printf("%f %f\n", sqrtf(negative), fabsf(zero / zero));
    printf("%d %u %ld %d\n", (int)large, (unsigned)negative, (long)large, 1 << wide_shift);
    printf("%d %d %u %lld\n", -7 / 2, -7 % 2, -7u / 2, (long long)(signed char)200 >> 1);

    unsigned char small = 250;
    short narrow = 32767;
    bool truth = 256;
    small += 10;
    narrow++;
    printf("%d %d %d %d\n", small, narrow, truth, ~small);

    Flags flags;
    flags.low = 9;
    flags.sign = -3;
    flags.wide = -(1LL << 35);
    flags.on = true;
    printf("%d ", flags.sign += 12);
    printf("%u %lld %d\n", flags.low, flags.wide, flags.on);
    Tight tight = {'a', 2.5, -4};
    tight.value *= 3;
    printf("%c %g %d %zu\n", tight.tag, tight.value, tight.count, sizeof tight);

    printf("%d ", digits(next(), next()));
    Point round(next(), next()), curly{next(), next()};
    printf("%d %d %d %d\n", round.x, round.y, curly.x, curly.y);

    int i = 1, j = 5, cells[4] = {};
    cells[i++] = i;
    larger(i, j) += 10;
    (i < j ? i : j)--;
    int k = (i++, j++, i + j);
    printf("%d %d %d %d %d\n", cells[1], i, j, k, i > 0 && j < 0 || k > 3);
}
