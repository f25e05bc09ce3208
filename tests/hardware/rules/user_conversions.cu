// The target picks among conversion functions, and built-in operators use them too.
struct Both { __device__ operator int() const { return 1; } __device__ operator double() const { return 2.5; } };
struct Cell { int v; __device__ operator int&() { return v; } };
struct Handle { const int* p; __device__ operator const int*() const { return p; } };
struct Sized { template <class T> __device__ operator T() const { return sizeof(T); } };
struct Flag { int v; __device__ explicit operator bool() const { return v > 2; } };
struct Metres { float v; __device__ Metres(float v) : v(v) {} };
struct Feet { float v; __device__ operator Metres() const { return v / 4; } };
__device__ Metres operator+(Metres a, Metres b) { return a.v + b.v; }
__global__ void user_conversions(const int* in, int* out) {
    int i = Both{}; double d = Both{};
    out[0] = i * 100 + d * 10;
    Cell c{in[0]};
    int& r = c;
    r += 4;
    out[1] = c * 2; out[2] = in[c]; out[3] = -c < c;
    Handle h{in};
    out[4] = h[2] + *(h + 3) * 10 + (h ? 100 : 0);
    short s = Sized{}; double wide = Sized{};
    out[5] = s * 10 + wide;
    Flag yes{in[0]}, no{in[1]};
    out[6] = (yes && !no) + 2 * (no ? 1 : 0) + 4 * static_cast<bool>(yes);
    out[7] = 10 * (Metres(1) + Feet{10} + in[0]).v;
    switch (c) { case 7: out[8] = 70; }
}
