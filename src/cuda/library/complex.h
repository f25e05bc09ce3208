// cuComplex.h.
#define COMPLEX(C, V, T, f) \
    typedef V C; \
    D C make_##C(T x, T y) { return {x, y}; } \
    D T cuCreal##f(C a) { return a.x; } \
    D T cuCimag##f(C a) { return a.y; } \
    D T cuCabs##f(C a) { return hypot(a.x, a.y); } \
    D C cuConj##f(C a) { return {a.x, -a.y}; } \
    D C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; } \
    D C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; } \
    D C cuCmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
    D C cuCdiv##f(C a, C b) { \
        T n = b.x * b.x + b.y * b.y; \
        return {(a.x * b.x + a.y * b.y) / n, (a.y * b.x - a.x * b.y) / n}; \
    }
COMPLEX(cuFloatComplex, float2, float, f)
COMPLEX(cuDoubleComplex, double2, double, )
typedef float2 cuComplex;
D float2 make_cuComplex(float x, float y) { return {x, y}; }
