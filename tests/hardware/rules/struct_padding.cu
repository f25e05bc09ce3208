// Padding, empty bases, and a base's tail.
#include <cstddef>
struct Mixed { char a; double b; short c; int d; char e; };
struct Empty {};
struct OnEmpty : Empty { int v; };
struct WithEmpty { Empty e; int v; };
struct TwoEmpties : Empty { Empty e; char c; };
struct Plain { int a; char b; };
struct AfterPlain : Plain { char c; };
struct Built { int a; char b; __device__ Built() {} };
struct AfterBuilt : Built { char c; };
struct Refers { char c; int& r; static int not_here; };
struct Nested { char c; Plain p[2]; bool last; };
__global__ void struct_padding(const int* in, int* out) {
    out[0] = sizeof(Mixed); out[1] = offsetof(Mixed, c); out[2] = offsetof(Mixed, e); out[3] = alignof(Mixed); out[4] = sizeof(Empty);
    out[5] = sizeof(OnEmpty); out[6] = sizeof(WithEmpty); out[7] = sizeof(TwoEmpties); out[8] = sizeof(AfterPlain); out[9] = sizeof(AfterBuilt);
    out[10] = sizeof(Refers); out[11] = sizeof(Nested); out[12] = offsetof(Nested, p[1].b);
    AfterBuilt whole;
    Built part;
    whole.c = in[3]; part.a = 1; part.b = 2;
    static_cast<Built&>(whole) = part;
    out[13] = whole.c * 10 + whole.b;
}
