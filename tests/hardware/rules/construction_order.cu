// Bases, then members as declared, then the body; destruction is the reverse.
template <int N> struct Part {
    int& log;
    __device__ Part(int& log) : log(log) { log = log * 10 + N; }
    __device__ ~Part() { log = log * 10 + N; }
};
struct Whole : Part<1>, Part<2> {
    Part<3> a;
    Part<4> b;
    __device__ Whole(int& log) : b(log), Part<2>(log), a(log), Part<1>(log) { log = log * 10 + 5; }
    __device__ Whole(int& log, int last) : Whole(log) { log = log * 10 + last; }
    __device__ ~Whole() { a.log = 9; }
};
struct Heir : Part<6> { using Part<6>::Part; int extra = log + 1; };
__global__ void construction_order(const int* in, int* out) {
    int log = 0;
    { Whole w(log, in[3]); out[0] = log; }
    out[1] = log;
    log = 0;
    { Heir h(log); out[2] = h.extra; }
    out[3] = log;
}
