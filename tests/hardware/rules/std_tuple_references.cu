// Tuples that hold references, convert, or hold one thing or none.
#include <cuda/std/tuple>
#include <cuda/std/array>
#include <cuda/std/iterator>
using namespace cuda::std;
struct Trace { int path = 1; Trace() = default; __device__ Trace(const Trace& o) : path(o.path * 10 + 2) {} __device__ Trace(Trace&& o) : path(o.path * 10 + 3) {} };
__device__ int kind(int&, int&&) { return 1; }
__device__ int kind(const int&, const int&) { return 2; }
__global__ void std_tuple_references(const int* in, int* out) {
    int a = in[0], b = in[1], c = 0, d = 0;
    tie(c, d) = tie(b, a);
    out[0] = c * 10 + d;
    out[1] = apply([](auto&&... v) { return kind(forward<decltype(v)>(v)...); }, forward_as_tuple(a, 4));
    tuple<double, long> wide = make_tuple(a, b), zero;
    tuple<int> one(in[2]), other = one;
    tuple<> none;
    out[2] = get<0>(wide) / get<1>(wide) * 10 + get<1>(zero); out[3] = get<0>(other) + (none == none);
    tuple<tuple<int, int>, pair<int, char>> nested{{1, in[3]}, {2, 'a'}};
    out[4] = get<1>(get<0>(nested)) + get<1>(nested).second;
    Trace t;
    auto held = make_tuple(t, Trace());
    auto moved = move(held);
    out[5] = get<0>(moved).path; out[6] = get<1>(moved).path; out[7] = make_pair(t, 1).first.path;
    tuple<int, int> x{1, 2}, y{3, 4};
    swap(x, y);
    auto refs = tie(a, b);
    refs = x;
    out[8] = a * 10 + b;
    pair<int&, int&> both(c, d);
    both.first = 6;
    int cells[3] = {c, d, 9};
    out[9] = *begin(cells) * 100 + end(cells)[-1] * 10 + size(cells); out[10] = apply([](int p, int q) { return p - q; }, array<int, 2>{9, 4});
}
