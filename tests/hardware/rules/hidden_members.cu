// A derived name hides every overload of the base, and a dependent base is not searched.
struct Base { int v = 1; __device__ int f(int) { return 1; } __device__ int g(int) { return 2; } __device__ int own() { return v; } };
struct Derived : Base { int v = 20; using Base::g; __device__ int f(double) { return 3; } __device__ int g(double) { return 4; } };
__device__ int own() { return 500; }
template <class B> struct Over : B { __device__ int plain() { return own(); } __device__ int member() { return this->own(); } };
template <class Self> struct Twice { __device__ int twice(int x) { auto& s = static_cast<Self&>(*this); return s.once(s.once(x)); } };
struct Adder : Base, Twice<Adder> { int by = 7; __device__ int once(int x) { return x + by; } };
__global__ void hidden_members(const int* in, int* out) {
    Derived d;
    out[0] = d.f(in[0]); out[1] = d.Base::f(in[0]); out[2] = d.g(in[0]); out[3] = d.g(0.5f); out[4] = d.v + d.own();
    Over<Base> o;
    out[5] = o.plain(); out[6] = o.member(); out[7] = Adder().twice(in[0]);
}
