// A call also looks in the namespaces of its arguments.
namespace geo {
struct Point { int x; friend __device__ int norm1(Point p) { return p.x * 2; } };
enum Axis { X = 4 };
__device__ int size(Point) { return 1; }
__device__ int size(Axis) { return 2; }
__device__ int size(const Point*) { return 3; }
__device__ Point operator+(Point a, Point b) { return {a.x + b.x}; }
template <class T> __device__ int inside(T) { return 4; }
}
struct Pixel : geo::Point {};
template <class T> struct Box {};
__device__ int size(long) { return 5; }
template <class T> __device__ int late(T v) { return size(v); }
__device__ int size(int) { return 6; }
struct Own {};
__device__ int size(Own) { return 7; }
__global__ void argument_lookup(const int* in, int* out) {
    geo::Point p{in[0]};
    out[0] = size(p); out[1] = size(geo::X); out[2] = (size)(geo::X); out[3] = size(&p); out[4] = size(Pixel{}); out[5] = inside(Box<geo::Axis>{});
    out[6] = norm1(p + p); out[7] = late(p); out[8] = late(Own{});
}
