// What is not valid makes a template drop out, and a trait say no.
#include <type_traits>
#define VALID(name, ...) \
    template <class T, class U> __device__ auto name(T t, U u, int) -> decltype((__VA_ARGS__), 1) { return 1; } \
    template <class T, class U> __device__ int name(T, U, ...) { return 0; }
VALID(braces, T{u}) VALID(counts, ++u) VALID(compares, t == u) VALID(reads, t.x) VALID(assigns, t = u)
class Closed { int x = 0; };
struct Open { int x = 0; };
struct Fixed { const int x; };
struct Hidden : private Open {};
struct Unique { Unique() = default; Unique(Unique&&) = default; };
struct Holder { Unique part; };
__device__ int takes(int) { return 1; }
__device__ int takes(...) { return 2; }
__global__ void invalid_in_decltype(const int* in, int* out) {
    out[0] = braces(1, 2.0, 0) * 100 + braces('a', 2, 0) * 10 + braces(1L, 2, 0); out[1] = braces(1.f, 2, 0) * 10 + braces(1.0, 2.f, 0);
    out[2] = counts(0, true, 0) * 10 + counts(0, 'a', 0); out[3] = compares(out, (float*)0, 0) * 10 + compares(out, in, 0);
    out[4] = reads(Closed(), 0, 0) * 10 + reads(Open(), 0, 0); out[5] = assigns(Fixed{1}, Fixed{2}, 0) * 10 + assigns(Open(), Open(), 0);
    out[6] = std::is_copy_constructible_v<Holder> * 10 + std::is_move_constructible_v<Holder>;
    out[7] = std::is_convertible_v<Hidden*, Open*> + 5; out[8] = std::is_copy_assignable_v<Fixed> + 5;
    out[9] = takes(nullptr); out[10] = takes(in[0]); out[11] = sizeof(NULL);
}
