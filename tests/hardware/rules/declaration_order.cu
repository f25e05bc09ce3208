// A name means what is declared above its use, even where a better overload follows.
struct Unit { __device__ operator int() const { return 1; } };
__device__ int early_sum() { return Unit() + Unit(); }
__device__ int operator+(Unit, Unit) { return 7; }
template <class T> __device__ int pick(T) { return 1; }
template <class T> __device__ int both(T x) { return pick(x) * 10 + pick(Unit()); }
__device__ int pick(Unit) { return 2; }
namespace lib { __device__ int get(int) { return 1; } }
using lib::get;
namespace lib { __device__ int get(char) { return 2; } }
template <class T> __device__ int kind(T) { return 1; }
template <> __device__ int kind(int*) { return 2; }
template <class T> __device__ int kind(T*) { return 3; }
struct Same { int Same; };
__global__ void declaration_order(const int* in, int* out) {
    out[0] = early_sum(); out[1] = Unit() + Unit(); out[2] = both(Unit());
    out[3] = get('a') * 10 + lib::get('a'); out[4] = kind(out); out[5] = kind<int*>(out);
    Same same{in[0]};
    out[6] = same.Same;
}
