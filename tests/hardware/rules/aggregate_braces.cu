// Braces may be left out, and what is not listed takes its default or zero.
struct Point { int x, y = 7; };
struct Shape { Point corner[2]; char name[4]; int area = corner[1].x * corner[1].y; };
struct Ctor { int v; __device__ Ctor(int v = 9) : v(v) {} };
struct Mixed { int a; Ctor c[2]; int* p; };
__device__ Shape shapes[] = {{{{1}, {2, 3}}, "ab"}, {4, 5, 6}};
__device__ int weigh(Point p = {1}) { return p.x * 10 + p.y; }
__global__ void aggregate_braces(const int* in, int* out) {
    Shape s = {in[0], in[1], in[2]};
    out[0] = s.corner[0].y; out[1] = s.area; out[2] = s.name[3] + 1; out[3] = shapes[0].area * 1000 + shapes[0].name[1]; out[4] = shapes[1].area; out[5] = sizeof(shapes);
    Mixed m{1, {in[0]}};
    out[6] = m.c[0].v * 100 + m.c[1].v * 10 + !m.p;
    Point p{2}, q{p}, list[] = {p, 3, 4, {}};
    p = {p.y, p.x};
    out[7] = weigh(); out[8] = weigh({}); out[9] = weigh(p); out[10] = weigh(q); out[11] = weigh(list[1]) * 10 + sizeof(list) / sizeof(*list);
    for (int i = 0; i < 2; i++) { int fresh[3] = {i}; fresh[2] += in[2]; out[12] += fresh[2]; }
}
