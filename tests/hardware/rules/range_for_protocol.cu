// A range is anything with begin and end, and is evaluated once.
struct Stride {
    int from, to, by;
    struct End { int to; };
    struct At {
        int i, by;
        __device__ int operator*() const { return i; }
        __device__ void operator++() { i += by; }
        __device__ bool operator!=(End e) const { return i < e.to; }
    };
    __device__ At begin() const { return {from, by}; }
    __device__ End end() const { return {to}; }
};
namespace lib {
struct Three { int v[3]; };
__device__ int* begin(Three& t) { return t.v; }
__device__ int* end(Three& t) { return t.v + 3; }
}
__device__ lib::Three three(int& calls) { calls++; return {{4, 5, 6}}; }
__global__ void range_for_protocol(const int* in, int* out) {
    int digits = 0, calls = 0;
    for (int i : Stride{1, in[3] + 1, in[0]}) digits = digits * 10 + i;
    out[0] = digits;
    digits = 0;
    for (auto&& v : three(calls)) { if (v == 5) continue; digits = digits * 10 + v; }
    out[1] = digits * 10 + calls;
    digits = 0;
    for (char c : "ab") digits = digits * 100 + c;
    out[2] = digits;
}
