// Logic and division. A divisor is `fixed` if a loop does not change it.
#include "chains.h"

#define STEP(T, expression) [] __device__(T x, T zero, T y) { return (T)(expression) & zero ^ y; }
#define MEASURE(name, T, value, expression) report(name, cost_of<T>(value, STEP(T, expression)), plain)

int main() {
    Cost plain = cost_of<int>(12345, [] __device__(int x, int zero, int y) { return __funnelshift_l(x, y, x); });
    report("int.logic", plain);
    MEASURE("int.div", int, 12345, y / x);
    MEASURE("int.div_fixed", int, 12345, x / y);
    MEASURE("unsigned.div", unsigned, 12345, y / x);
    MEASURE("unsigned.div_fixed", unsigned, 12345, x / y);
    plain = {2 * plain.cycles, plain.latency};
    MEASURE("long.div", long long, 1234567890123, y / x);
    MEASURE("long.div_small", long long, 12345, y / x);
}
