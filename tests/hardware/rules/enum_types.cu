// An enum's size, sign and promotion follow its underlying type.
enum Plain { A, B = 5, C, D = C * 2 };
enum Negative { BELOW = -2, NEXT };
enum Byte : unsigned char { TOP = 255 };
enum class Flags : short { None, Read = 1 << 0, Write = 1 << 1, All = Read | Write };
enum class Later : long;
__device__ constexpr Flags operator|(Flags a, Flags b) { return Flags((int)a | (int)b); }
__device__ Plain& operator++(Plain& p) { return p = p == A ? B : Plain(p + 1); }
__device__ int which(int) { return 1; }
__device__ int which(unsigned) { return 2; }
__device__ int which(unsigned char) { return 3; }
__device__ int which(Negative) { return 4; }
template <Flags F> __device__ int mode() { return F == Flags::All ? 7 : 8; }
struct Packed { Byte b; Flags f; enum { SIZE = 3 }; };
__global__ void enum_types(const int* in, int* out) {
    out[0] = D * 10 + NEXT; out[1] = sizeof(Plain) * 1000 + sizeof(Byte) * 100 + sizeof(Later) * 10 + sizeof(Packed);
    out[2] = which(B); out[3] = which(TOP); out[4] = which(NEXT); out[5] = which(NEXT + 0); out[6] = A - in[0] < 0; out[7] = TOP + in[0]; out[8] = Byte(in[0] * 100);
    Plain p = A;
    out[9] = ++++p; out[10] = mode<Flags::Read | Flags::Write>(); out[11] = (int)Flags{2} + Packed::SIZE;
    switch (static_cast<Flags>(in[1])) { case Flags::Write: out[12] = Plain::C; break; default: break; }
}
