// The maths library, for the type `Real`. `NAME` gives a function's name in the record.
#include "chains.h"

#define STEP(expression) [] __device__(Real x, Real zero, Real y) { return Real(expression) * zero + y; }
#define MEASURE(name, value, expression) report(NAME(name), cost_of<Real>(value, STEP(expression)), plain)
#define ONE(function) MEASURE(#function, 0.7, function(x))
#define TWO(function) MEASURE(#function, 0.7, function(x + 1, x))

int main() {
    Cost plain = cost_of<Real>(0.7, STEP(x));
    MEASURE("div", 0.7, y / x);
    MEASURE("rcp", 0.7, 1 / x);
    MEASURE("acosh", 1.7, acosh(x));
    ONE(sqrt); ONE(rsqrt); ONE(cbrt); ONE(rcbrt); ONE(floor); ONE(round);
    ONE(exp); ONE(exp2); ONE(exp10); ONE(expm1); ONE(log); ONE(log2); ONE(log10); ONE(log1p);
    ONE(sin); ONE(cos); ONE(tan); ONE(sinpi); ONE(cospi); ONE(asin); ONE(acos); ONE(atan);
    ONE(sinh); ONE(cosh); ONE(tanh); ONE(asinh); ONE(atanh);
    ONE(erf); ONE(erfc); ONE(normcdf); ONE(tgamma); ONE(lgamma);
    TWO(pow); TWO(atan2); TWO(fmod); TWO(remainder); TWO(hypot); TWO(rhypot);
}
