// The discarded side is not instantiated, and does not decide the result's type.
#include <type_traits>
struct Point { int x, y; };
template <class T> __device__ auto value(T v) {
    if constexpr (std::is_pointer_v<T>) return value(*v);
    else if constexpr (std::is_class_v<T>) return v.x * 0.5 + v.y;
    else { static_assert(std::is_arithmetic_v<T>); return v; }
}
template <int N> __device__ int tree(const int* a) {
    if constexpr (constexpr int H = N / 2; H == 0) return *a;
    else return 2 * tree<H>(a) + tree<N - H>(a + H);
}
__global__ void if_constexpr(const int* in, int* out) {
    Point p{in[0], in[1]}, *q = &p;
    out[0] = value(in); out[1] = 10 * value(&q); out[2] = sizeof(value('a')) * 10 + sizeof(value(p)); out[3] = tree<7>(in);
    auto bytes = [](auto v) { if constexpr (sizeof(v) > 4) return v.y; else return v * 2; };
    out[4] = bytes(p) * 100 + bytes(in[2]);
}
