// cuComplex.h.
#define COMPLEX(C, V, T, f) \
    typedef V C; \
    HD C make_##C(T x, T y) { return {x, y}; } \
    HD T cuCreal##f(C a) { return a.x; } \
    HD T cuCimag##f(C a) { return a.y; } \
    HD T cuCabs##f(C a) { return hypot(a.x, a.y); } \
    HD C cuConj##f(C a) { return {a.x, -a.y}; } \
    HD C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; } \
    HD C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; } \
    HD C cuCmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
    HD C cuCdiv##f(C a, C b) { \
        T n = b.x * b.x + b.y * b.y; \
        return {(a.x * b.x + a.y * b.y) / n, (a.y * b.x - a.x * b.y) / n}; \
    }
COMPLEX(cuFloatComplex, float2, float, f)
COMPLEX(cuDoubleComplex, double2, double, )
typedef float2 cuComplex;
HD float2 make_cuComplex(float x, float y) { return {x, y}; }
