struct Base {
    int id = 7;
    __device__ Base() {}
    __device__ Base(int i) : id(i) {}
    __device__ int twice() const { return 2 * id; }
};
struct Derived : public Base {
    char flag;
    __device__ Derived(int i, char f) : Base(i), flag(f) {}
    __device__ Derived() : Derived(3, 4) {}
    __device__ int twice() const { return Base::twice() + flag; }
};
__device__ int id_of(const Base& b) { return b.id; }

class Fixed {
    int raw;
public:
    __device__ Fixed(float x = 0);
    __device__ ~Fixed() {}
    __device__ explicit operator float() const { return raw / 16.0f; }
    __device__ Fixed& operator++() { raw += 16; return *this; }
    __device__ Fixed operator++(int) { Fixed before = *this; raw += 32; return before; }
    __device__ Fixed& operator=(int whole) { raw = whole * 16 + 1; return *this; }
    friend __device__ Fixed operator+(Fixed a, const Fixed& b) { a.raw += b.raw; return a; }
    friend __device__ int bits(const Fixed& a) { return a.raw; }
};
__device__ Fixed::Fixed(float x) : raw(x * 16) {}

struct Counter { int n; __device__ operator int() const { return n; } };
struct __align__(16) Wide { float x; };
struct Word { char tag; union { int whole; unsigned char bytes[4]; }; };

__global__ void struct_conversions(int* out) {
    uint3 where = threadIdx;
    dim3 size = blockDim, copy = where;
    int t = copy.x;
    int* o = out + 10 * t;
    Derived d(t, 1), e;
    Base* b = &d;
    Fixed f = 0.5f * t, row[2] = {1.5f};
    ++f;
    f++;
    Fixed g;
    g = t;
    Counter c = {t};
    Word w;
    w.whole = 0x01020304 * t;
    o[0] = d.twice() + 100 * e.twice();
    o[1] = b->twice() + id_of(e) + id_of(5) + Base().id;
    o[2] = bits(f + 1.25f);
    o[3] = 16 * (float)g;
    o[4] = bits(row[0]) + bits(row[1]);
    o[5] = c * 3 + (c ? 100 : 0) - -c;
    o[6] = size.x * size.y + where.y;
    o[7] = sizeof(Wide) + sizeof(Word) + offsetof(Word, whole);
    o[8] = w.bytes[1];
    int pair[2];
    memset(pair, t, sizeof pair);
    memcpy(o + 9, pair + 1, 4);
}
