// Recursive methods and lambdas, with structs as results and destructors on the way back.
struct Span { int lo, hi; };
__device__ Span extremes(const int* a, int n) {
    if (n == 1) return {*a, *a};
    Span l = extremes(a, n / 2), r = extremes(a + n / 2, n - n / 2);
    return {l.lo < r.lo ? l.lo : r.lo, l.hi > r.hi ? l.hi : r.hi};
}
struct Tree { int v; Tree *l, *r; __device__ int fold() const { return v + (l ? 2 * l->fold() : 0) + (r ? 3 * r->fold() : 0); } };
struct Note { int& log; int id; __device__ ~Note() { log = log * 10 + id; } };
__device__ void descend(int& log, int n) { Note note{log, n}; if (n > 1) descend(log, n - 1); }
__global__ void recursion_objects(const int* in, int* out) {
    Span s = extremes(in, in[3]);
    out[0] = s.lo * 100 + s.hi;
    Tree nodes[7];
    for (int i = 0; i < 7; i++) nodes[i] = {in[i], i < in[0] ? nodes + 2 * i + 1 : nullptr, i < in[1] ? nodes + 2 * i + 2 : nullptr};
    out[1] = nodes->fold();
    int log = 0;
    descend(log, in[2]);
    out[2] = log;
    auto sum = [&](auto& self, int n) -> int { return n ? in[n] + self(self, n - 1) : 0; };
    out[3] = sum(sum, in[2]);
}
