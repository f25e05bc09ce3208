// Logic and division. A divisor is `fixed` if a loop does not change it.
#include "chains.h"

#define STEP(T, expression) [] __device__(T x, T zero, T y) { return (T)(expression) & zero ^ y; }
#define MEASURE(name, T, value, expression) report(name, cost_of<T>(value, STEP(T, expression)), plain)

int main() {
    Cost plain = cost_of<int>(12345, [] __device__(int x, int zero, int y) { return __funnelshift_l(x, y, x); });
    report("int.logic", plain);
    MEASURE("int.div", int, 12345, y / x);
    MEASURE("int.div_fixed", int, 12345, x / y);
    MEASURE("int.div_constant", int, 12345, x / 1000);
    plain = {2 * plain.cycles, plain.latency};
    MEASURE("long.div", long long, 1234567890123, y / x);
}
