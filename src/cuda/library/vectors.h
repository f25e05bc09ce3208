// Arithmetic on vectors, part by part. `EACHn(f, o)` lists `f(x, o), f(y, o)` and so on.
#define EACH2(f, o) f(x, o), f(y, o)
#define EACH3(f, o) EACH2(f, o), f(z, o)
#define EACH4(f, o) EACH3(f, o), f(w, o)
#define BOTH(p, o) a.p o b.p
#define LEFT(p, o) a.p o b
#define RIGHT(p, o) a o b.p
#define ONE(p, f) f(a.p)
#define TWO(p, f) f(a.p, b.p)
#define SAME(p, o) a
#define SUM(p, o) sum += a.p * b.p
#define OPERATOR(V, T, E, o) \
    HD V operator o(V a, V b) { return {E(BOTH, o)}; } \
    HD V operator o(V a, T b) { return {E(LEFT, o)}; } \
    HD V operator o(T a, V b) { return {E(RIGHT, o)}; } \
    HD void operator o##=(V& a, V b) { a = a o b; } \
    HD void operator o##=(V& a, T b) { a = a o b; }
#define VECTOR(V, T, E, least, most) \
    OPERATOR(V, T, E, +) OPERATOR(V, T, E, -) OPERATOR(V, T, E, *) OPERATOR(V, T, E, /) \
    HD V operator-(V a) { return {E(ONE, -)}; } \
    HD V make_##V(T a) { return {E(SAME, )}; } \
    HD V least(V a, V b) { return {E(TWO, least)}; } \
    HD V most(V a, V b) { return {E(TWO, most)}; } \
    HD V clamp(V v, T a, T b) { return most(make_##V(a), least(v, make_##V(b))); } \
    HD T dot(V a, V b) { T sum = 0; E(SUM, ); return sum; }
#define FLOATS(V, E) VECTOR(V, float, E, fminf, fmaxf) \
    HD float length(V a) { return sqrtf(dot(a, a)); } \
    HD V normalize(V a) { return a * rsqrtf(dot(a, a)); } \
    HD V fabs(V a) { return {E(ONE, fabsf)}; } \
    HD V floorf(V a) { return {E(ONE, floorf)}; } \
    HD V lerp(V a, V b, float t) { return a + t * (b - a); }
FLOATS(float2, EACH2) FLOATS(float3, EACH3) FLOATS(float4, EACH4)
VECTOR(int2, int, EACH2, min, max) VECTOR(int3, int, EACH3, min, max) VECTOR(int4, int, EACH4, min, max)
HD float3 make_float3(float4 a) { return {a.x, a.y, a.z}; }
HD float4 make_float4(float3 a, float w = 0) { return {a.x, a.y, a.z, w}; }
HD float3 cross(float3 a, float3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
HD float3 reflect(float3 i, float3 n) { return i - 2.0f * n * dot(n, i); }
HD float lerp(float a, float b, float t) { return a + t * (b - a); }
