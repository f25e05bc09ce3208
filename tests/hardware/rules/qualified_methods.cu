// The object's constness and category choose the method.
struct Grid {
    int v;
    mutable int reads;
    __device__ int& at() { return v; }
    __device__ int at() const { return v + 100 * ++reads; }
    __device__ int from() & { return 1; }
    __device__ int from() const& { return 2; }
    __device__ int from() && { return 3; }
    __device__ int shared() { return 4; }
    __device__ int shared() volatile { return 5; }
    __device__ Grid& add(int k) { v += k; return *this; }
};
struct Outer { Grid own; Grid* other; __device__ int look() const { return own.from() * 10 + other->from(); } };
__global__ void qualified_methods(const int* in, int* out) {
    Grid g{in[0], 0};
    const Grid& view = g;
    g.at() += 1;
    out[0] = view.at(); out[1] = view.at(); out[2] = g.from(); out[3] = view.from(); out[4] = Grid{}.from(); out[5] = Grid{}.add(1).from();
    out[6] = g.shared() * 10 + ((volatile Grid*)&g)->shared(); out[7] = Outer{g, &g}.look(); out[8] = const_cast<Grid&>(view).add(2).add(3).at();
    out[9] = [g] { return g.from(); }();
}
