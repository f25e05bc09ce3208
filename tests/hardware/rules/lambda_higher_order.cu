// Lambdas that take, make and return others.
template <class F, class G> __device__ auto compose(F f, G g) { return [=](auto... x) { return f(g(x...)); }; }
template <class... T> __device__ auto bundle(T... v) { return [v...](auto f) { return f(v...); }; }
__global__ void lambda_higher_order(const int* in, int* out) {
    auto adder = [](auto a) { return [a](auto b) { return a + b; }; };
    auto sum = [](auto... v) { return (v + ... + 0); };
    out[0] = adder(in[0])(in[1]); out[1] = 10 * adder(0.5f)(in[1]); out[2] = compose(adder(100), sum)(in[0], in[1], in[2]); out[3] = bundle(in[3], 4, 'a')(sum);
    int cells[2] = {1, 2};
    auto cell = [&](int i) -> int& { return cells[i]; };
    auto narrowed = [](float v) -> int { return v; };
    cell(1) = in[4];
    out[4] = cells[1]; out[5] = narrowed(2.9f) * 10;
    int n = in[0];
    auto outer = [n]() mutable { auto inner = [&n] { return n *= 2; }; inner(); return inner(); };
    out[6] = outer(); out[7] = outer(); out[8] = n;
    const int picked = [&] { for (int i = 0; i < 8; i++) if (in[i] > 10) return i; return -1; }();
    out[9] = picked;
}
