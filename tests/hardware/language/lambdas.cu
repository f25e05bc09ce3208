template <class F> __device__ int twice(F f, int x) { return f(f(x)); }

__global__ void lambdas(int* out) {
    int t = threadIdx.x, calls = 0, step = 3;
    auto at = [&](int column) -> int& { return out[4 * t + column]; };
    auto add = [step, &calls](int x) {
        calls++;
        if (x > 5) return x;
        return x + step;
    };
    auto then = [=] { return step * t; };
    step = 100;
    at(0) = twice(add, t);
    at(1) = calls;
    at(2) = then();
    at(3) = twice([&](int x) { return x + step; }, t);
}
