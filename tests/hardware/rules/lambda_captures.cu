// A copy is taken when the lambda is made, and a reference sees later changes.
__global__ void lambda_captures(const int* in, int* out) {
    int a = in[0], b = in[1], cells[3] = {1, 2, 3};
    int& alias = b;
    constexpr int N = 4;
    auto copied = [=] { return a * 100 + alias * 10 + cells[1]; };
    auto shared = [&] { return a * 100 + alias * 10 + cells[1]; };
    auto mixed = [&, a] { return a * 10 + b++; };
    auto named = [twice = a * 2, &last = cells[2]](int by = 1) { last += by; return twice; };
    auto constant = [] { int v[N] = {N}; return v[0]; };
    a = 7; b = 8; cells[1] = 9;
    out[0] = copied(); out[1] = shared(); out[2] = mixed(); out[3] = b; out[4] = named() + named(10); out[5] = cells[2]; out[6] = constant();
    out[7] = sizeof(copied); out[8] = sizeof(constant);
}
