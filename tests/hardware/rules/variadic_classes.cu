// Packs as bases, as values and in braces.
template <class... T> struct Row {};
template <class H, class... T> struct Row<H, T...> {
    H head;
    Row<T...> tail;
    __device__ Row(H h, T... t) : head(h), tail(t...) {}
    template <int I> __device__ auto& at() { if constexpr (I == 0) return head; else return tail.template at<I - 1>(); }
};
template <int... N> struct Shape {
    static constexpr int rank = sizeof...(N);
    template <class... I> static __device__ int offset(I... i) {
        int sizes[] = {N...}, index[] = {i...}, at = 0;
        for (int d = 0; d < rank; d++) at = at * sizes[d] + index[d];
        return at;
    }
};
template <class... F> struct Either : F... { using F::operator()...; };
template <class... F> __device__ Either<F...> either(F... f) { return {f...}; }
__global__ void variadic_classes(const int* in, int* out) {
    Row<int, float, char> row(in[0], 1.5f, 'x');
    row.at<1>() *= in[2];
    out[0] = row.at<0>(); out[1] = row.at<1>() * 10; out[2] = row.at<2>(); out[3] = sizeof(row);
    out[4] = Shape<4, 5, 6>::offset(in[0], in[1], in[2]); out[5] = Shape<7>::rank;
    auto f = either([](int v) { return v + 1; }, [&](double v) { return int(v * in[4]); });
    out[6] = f(in[0]); out[7] = f(0.5f); out[8] = f('a');
}
