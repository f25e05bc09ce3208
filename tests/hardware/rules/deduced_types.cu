// What auto, decltype and decltype(auto) keep.
#include <type_traits>
template <class T> constexpr int KIND = sizeof(T) * 100 + std::is_const_v<std::remove_reference_t<T>> * 10 +
                                        std::is_lvalue_reference_v<T> + 2 * std::is_rvalue_reference_v<T>;
__device__ auto copy_of(int* p) { return *p; }
__device__ decltype(auto) cell_of(int* p) { return *p; }
template <class A, class B> __device__ auto product(A a, B b) -> decltype(a * b) { return a * b; }
struct S { short s; };
__global__ void deduced_types(const int* in, int* out) {
    int x = in[0];
    const S c{1};
    auto a = in[0]; auto& b = in[0]; auto&& d = x; auto&& e = 1.0; const auto* p = &x;
    out[0] = KIND<decltype(a)>; out[1] = KIND<decltype(b)>; out[2] = KIND<decltype(d)>; out[3] = KIND<decltype(e)>; out[4] = KIND<decltype(*p)>;
    out[5] = KIND<decltype((x))>; out[6] = KIND<decltype(c.s)>; out[7] = KIND<decltype((c.s))>; out[8] = KIND<decltype(+c.s)>; out[9] = KIND<decltype("ab")>;
    out[10] = KIND<decltype(copy_of(&x))>; out[11] = KIND<decltype(product('a', 2L))>; out[12] = KIND<decltype(x < 2)>; out[13] = KIND<decltype(p - p)>;
    cell_of(&x) += sizeof(x++);
    out[14] = x;
}
