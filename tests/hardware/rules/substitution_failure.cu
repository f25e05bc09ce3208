// A candidate whose signature cannot be formed drops out.
#include <type_traits>
#include <utility>
struct Sized { using value_type = short; __device__ int size() const { return 7; } };
struct Bare { int x; };
template <class T> __device__ auto length(const T& v, int) -> decltype(v.size()) { return v.size(); }
template <class T> __device__ int length(const T&, long) { return -1; }
template <class T, class = void> struct Element { static constexpr int size = 0; };
template <class T> struct Element<T, std::void_t<typename T::value_type>> { static constexpr int size = sizeof(typename T::value_type); };
template <class T, class = void> constexpr bool SHIFTS = false;
template <class T> constexpr bool SHIFTS<T, std::void_t<decltype(std::declval<T>() << 1)>> = true;
template <int N, std::enable_if_t<(N > 32), int> = 0> __device__ int level() { return 2; }
template <int N, std::enable_if_t<(N <= 32), int> = 0> __device__ int level() { return 1; }
template <int N> __device__ int parity(char (*)[N % 2 == 0] = nullptr) { return 20; }
template <int N> __device__ int parity(char (*)[N % 2 == 1] = nullptr) { return 21; }
template <class T> __device__ char has_x(decltype(T::x)*);
template <class T> __device__ long has_x(...);
__global__ void substitution_failure(const int* in, int* out) {
    out[0] = length(Sized{}, 0); out[1] = length(Bare{}, 0); out[2] = length(in[0], 0); out[3] = Element<Sized>::size * 10 + Element<int>::size;
    out[4] = SHIFTS<char> + 2 * SHIFTS<float> + 4 * SHIFTS<int*> + 8 * SHIFTS<Bare>;
    out[5] = level<32>() * 10 + level<64>(); out[6] = parity<4>(); out[7] = parity<7>(); out[8] = sizeof(has_x<Bare>(0)) * 10 + sizeof(has_x<Sized>(0));
}
