// The traits that generic kernels ask about.
#include <type_traits>
struct Base {};
struct Derived : Base { int v; };
struct Owner { __device__ explicit Owner(int) {} __device__ Owner(const Owner&) {} };
enum class Small : unsigned char { A };
template <class T> __device__ int describe() {
    using namespace std;
    return is_integral_v<T> | is_floating_point_v<T> << 1 | is_signed_v<T> << 2 | is_unsigned_v<T> << 3 | is_pointer_v<T> << 4 |
           is_reference_v<T> << 5 | is_const_v<T> << 6 | is_array_v<T> << 7 | is_class_v<T> << 8 | is_enum_v<T> << 9 |
           is_scalar_v<T> << 10 | is_empty_v<T> << 11 | is_trivially_copyable_v<T> << 12 | is_default_constructible_v<T> << 13;
}
__global__ void std_traits(const int* in, int* out) {
    out[0] = describe<bool>(); out[1] = describe<const char>(); out[2] = describe<double>(); out[3] = describe<const int*>(); out[4] = describe<int&>();
    out[5] = describe<float[3]>(); out[6] = describe<Base>(); out[7] = describe<Owner>(); out[8] = describe<Small>(); out[9] = describe<float4>();
    out[10] = describe<std::decay_t<const int(&)[2]>>(); out[11] = describe<std::make_unsigned_t<const long>>();
    out[12] = describe<std::common_type_t<char, unsigned, short>>(); out[13] = describe<std::underlying_type_t<Small>>();
    out[14] = describe<std::remove_pointer_t<decltype(in)>>(); out[15] = describe<std::conditional_t<sizeof(long) == 8, float, int>>();
    out[16] = std::is_base_of_v<Base, Derived> + 2 * std::is_convertible_v<Base*, Derived*> + 4 * std::is_convertible_v<int, Owner> +
        8 * std::is_constructible_v<Owner, short>;
    out[17] = std::rank_v<int[2][5]> * 10 + std::extent_v<int[2][5], 1>;
    auto half = [](int x) { return x * 0.5; };
    out[18] = sizeof(std::invoke_result_t<decltype(half), int>) + 10 * std::is_invocable_v<decltype(half), int*>;
}
