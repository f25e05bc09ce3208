// Static members and locals belong to the class or the instantiation.
struct Config {
    static constexpr int TILE = 8, AREA = TILE * TILE;
    static const int HALO = TILE / 4;
    static constexpr float GAIN = 1.5f;
    int own;
    static __device__ int padded(int n) { return n + 2 * HALO; }
    static __device__ Config make(int n);
};
__device__ Config Config::make(int n) { return {padded(n) * TILE}; }
struct Wider : Config { static constexpr int TILE = 16; };
template <class T> __device__ int ticket() { static int next = 10 * sizeof(T); return next++; }
__device__ Config& visit(Config& c) { c.own++; return c; }
__global__ void static_members(const int* in, int* out) {
    Config c = Config::make(in[0]);
    out[0] = c.own; out[1] = c.AREA * Config::GAIN; out[2] = Wider::TILE * 100 + Wider::AREA; out[3] = sizeof(Wider);
    out[4] = visit(c).padded(1); out[5] = c.own;
    out[6] = ticket<int>(); out[7] = ticket<char>(); out[8] = ticket<int>();
}
