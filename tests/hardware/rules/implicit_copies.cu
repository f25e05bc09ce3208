// The implicit members copy or move each base and field by its own rules.
struct Trace {
    int path = 1;
    Trace() = default;
    __device__ Trace(const Trace& o) : path(o.path * 10 + 2) {}
    __device__ Trace(Trace&& o) : path(o.path * 10 + 3) {}
    __device__ void operator=(const Trace& o) { path = o.path * 10 + 4; }
};
struct Holder : Trace { Trace row[2]; int plain = 7; };
struct WithDestructor { Trace t; __device__ ~WithDestructor() {} };
struct Forgetful : Trace { Forgetful() = default; __device__ Forgetful(const Forgetful&) {} };
__global__ void implicit_copies(const int* in, int* out) {
    Holder a;
    a.row[1].path = in[2];
    Holder b = a, c = static_cast<Holder&&>(a);
    out[0] = b.path; out[1] = b.row[1].path; out[2] = c.row[1].path; out[3] = c.plain;
    c = b;
    out[4] = c.row[0].path;
    WithDestructor d, e = static_cast<WithDestructor&&>(d);
    Forgetful f; f.path = 8;
    Forgetful g = f;
    out[5] = e.t.path; out[6] = g.path;
    int sum = 0;
    for (auto t : a.row) sum += t.path;
    out[7] = sum; out[8] = [a] { return a.path; }();
}
