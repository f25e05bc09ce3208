// Braces prefer a constructor that takes an initializer_list.
#include <initializer_list>
struct Bag {
    int count, sum = 0;
    __device__ Bag() : count(-1) {}
    __device__ Bag(int n, int each) : count(n), sum(n * each) {}
    __device__ Bag(std::initializer_list<int> list) : count(list.size()) { for (int v : list) sum += v; }
};
template <class T> __device__ T last(std::initializer_list<T> list) { return list.end()[-1]; }
__global__ void initializer_lists(const int* in, int* out) {
    Bag a(in[2], 4), b{in[2], 4}, c{}, d = {1, 2, in[0]}, e({});
    out[0] = a.count * 100 + a.sum; out[1] = b.count * 100 + b.sum; out[2] = c.count; out[3] = d.sum; out[4] = e.count;
    int digits = 0;
    for (int step : {in[1], 4, 8}) digits = digits * 10 + step;
    out[5] = digits; out[6] = last({1.5f, 2.5f}) * 2;
    auto list = {in[0], in[1]};
    auto single{in[3]};
    out[7] = list.size() * 10 + *list.begin(); out[8] = single;
}
