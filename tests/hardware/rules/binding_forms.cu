// A structured binding names the parts of a copy, or of the object itself.
#include <utility>
struct Entry { int key; float weight; };
struct Heir : Entry {};
struct Split { int whole; template <size_t I> __device__ int get() const { return I ? whole % 10 : whole / 10; } };
template <> struct std::tuple_size<Split> { static constexpr size_t value = 2; };
template <size_t I> struct std::tuple_element<I, Split> { using type = int; };
__global__ void binding_forms(const int* in, int* out) {
    Entry e{in[0], 1.5f};
    auto [k, w] = e;
    auto& [rk, rw] = e;
    k += 10; rk += 100; rw *= 2;
    out[0] = k; out[1] = e.key; out[2] = w * 10 + e.weight * 100;
    int row[3] = {in[0], in[1], in[2]};
    auto [a, b, c] = row;
    row[1] = 0;
    out[3] = a * 100 + b * 10 + c;
    Heir list[2] = {{{1, 2}}, {{3, 4}}};
    for (auto& [key, weight] : list) key *= weight;
    out[4] = list[0].key * 100 + list[1].key;
    if (const auto& [tens, ones] = Split{in[7]}; tens < ones) out[5] = tens * 100 + ones;
}
