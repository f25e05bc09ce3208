// A pointer moves when it is converted to a second base.
struct Position { int x = 1; __device__ int id() const { return x; } };
struct Weight { double w = 2; __device__ int id() const { return w * 10; } __device__ void scale(int k) { w *= k; } };
struct Body : Position, Weight { int tag = 3; __device__ int both() const { return Position::id() + Weight::id(); } };
__device__ int weigh(const Weight& w) { return w.id(); }
__global__ void several_bases(const int* in, int* out) {
    Body b;
    b.x = in[3];
    b.scale(in[0]);
    Weight* w = &b;
    out[0] = b.both(); out[1] = weigh(b); out[2] = (char*)w - (char*)&b; out[3] = sizeof(Body); out[4] = static_cast<Body*>(w)->tag; out[5] = w == &b;
    Body* none = in[0] > 5 ? &b : nullptr;
    w = none;
    out[6] = w == nullptr;
    Weight sliced = b;
    sliced.scale(2);
    out[7] = sliced.id() * 1000 + b.Weight::id();
    Body listed{{in[1]}, {in[2] * 0.5}, 9};
    out[8] = listed.both() * 10 + listed.tag;
}
