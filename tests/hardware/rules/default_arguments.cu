// A default is evaluated at each call, with the names that its declaration saw.
__device__ int counter;
__device__ int next() { return ++counter; }
constexpr int STEP = 2;
__device__ int stamp(int a, int b = next());
__device__ int stamp(int a = STEP, int b) { return a * 10 + b; }
template <class T> __device__ T plus_one(T v = T(0.5)) { return v + 1; }
struct Tile { static constexpr int W = 4; int id = next(); __device__ Tile() {} __device__ Tile(int id) : id(id) {} __device__ int at(int c = W) { return id * c; } };
__global__ void default_arguments(const int* in, int* out) {
    int STEP = in[3];
    out[0] = stamp(); out[1] = stamp(STEP); out[2] = stamp(1, 9); out[3] = counter; out[4] = plus_one<float>() * 10 + plus_one<int>();
    Tile row[2], given(in[4]);
    out[5] = row[0].at() * 100 + row[1].id; out[6] = given.at(1); out[7] = counter;
}
