// `this` is captured as a pointer, even by [=], and `*this` as a copy.
struct Counter {
    int n;
    __device__ int doubled() const { return 2 * n; }
    __device__ auto by_pointer() { return [this](int k) { return n += k; }; }
    __device__ auto by_default() { return [=] { return doubled(); }; }
    __device__ auto by_copy() { return [*this]() mutable { return ++n; }; }
    __device__ int nested() { return [&] { return [&](auto k) { return this->n * k + doubled(); }(10); }(); }
};
__global__ void lambda_this(const int* in, int* out) {
    Counter c{in[0]};
    auto p = c.by_pointer(); auto d = c.by_default(); auto own = c.by_copy();
    out[0] = p(10); out[1] = d(); out[2] = own(); out[3] = own(); out[4] = c.n; out[5] = c.nested();
}
