// Which of the constructors and assignments runs.
#include <utility>
struct Trace {
    int path = 1;
    Trace() = default;
    __device__ Trace(const Trace& o) : path(o.path * 10 + 2) {}
    __device__ Trace(Trace&& o) : path(o.path * 10 + 3) { o.path = 0; }
    __device__ Trace& operator=(const Trace& o) { path = o.path * 10 + 4; return *this; }
    __device__ Trace& operator=(Trace&& o) { path = o.path * 10 + 5; o.path = 0; return *this; }
};
__device__ Trace through(Trace t) { return t; }
__global__ void copy_and_move(const int* in, int* out) {
    Trace a, b = a, c = std::move(b);
    out[0] = b.path; out[1] = c.path;
    b = a; out[2] = b.path;
    b = Trace(); out[3] = b.path;
    const Trace fixed;
    Trace d = std::move(fixed);
    out[4] = d.path; out[5] = through(a).path; out[6] = through(Trace()).path;
    Trace e = in[0] ? a : Trace();
    out[7] = e.path;
    c = b = a; out[8] = c.path;
}
