// A prvalue is built where it ends up.
struct Pinned {
    int v; const Pinned* self;
    __device__ Pinned(int v) : v(v), self(this) {}
    Pinned(const Pinned&) = delete;
    __device__ int at_home() const { return v * 10 + (self == this); }
};
__device__ Pinned make(int v) { return Pinned(v); }
__device__ Pinned relay(int v) { return v > 2 ? make(v) : make(-v); }
struct Outer { Pinned p; __device__ Outer(int v) : p(relay(v)) {} };
struct Counted { int& n; __device__ ~Counted() { n++; } };
__device__ Counted counted(int& n) { return Counted{n}; }
__global__ void guaranteed_elision(const int* in, int* out) {
    Pinned a = make(in[0]), b = Pinned(Pinned(in[2])), c = in[3], row[2] = {relay(in[1]), 9};
    out[0] = a.at_home(); out[1] = b.at_home(); out[2] = c.at_home(); out[3] = row[0].at_home(); out[4] = Outer(in[4]).p.at_home();
    int n = 0;
    { Counted k = counted(n); out[5] = n; }
    out[6] = n;
}
