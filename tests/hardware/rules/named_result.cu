// nvcc builds a function's one named result in place, as C++ allows.
struct Ray { int depth; __device__ Ray(int d) : depth(d) {} __device__ Ray(const Ray& o) : depth(o.depth + 100) {} };
__device__ Ray one(int d) { Ray r(d); r.depth++; return r; }
__device__ Ray chosen(int d) { Ray a(d), b(-d); return d > 2 ? a : b; }
__device__ Ray given(Ray r) { return r; }
__global__ void named_result(const int* in, int* out) {
    out[0] = one(in[0]).depth; out[1] = chosen(in[0]).depth; out[2] = given(Ray(in[0])).depth;
}
