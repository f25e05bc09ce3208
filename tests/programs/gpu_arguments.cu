#include <cuda_fp16.h>
#include <stdio.h>

struct Table { char tag; short weights[3]; int* out; double scale; };
struct Packed { unsigned low : 3, high : 9; union { char narrow; long wide; }; };
struct View { float* data; int width, unused; };
struct Empty {};
typedef int (*Operation)(int);

__device__ int twice(int x) { return 2 * x; }
__device__ Operation chosen = twice;

__global__ void weigh(Table t) { t.out[threadIdx.x] = t.tag + t.weights[threadIdx.x] * t.scale; }
__global__ void unpack(Packed p, Empty, int* out) { *out = p.low + p.high + (p.wide >> 40); }
__global__ void narrow(signed char c, bool b, __half h, float3 v, int* out) {
  *out = c + b + __half2float(h) * 2 + v.z;
}
__global__ void through(Operation operation, int* out) { *out = operation(21); }
__global__ void first(View v) { v.data[0] = v.width; }
template <class F> __global__ void each(F f) { f(threadIdx.x); }

int main() {
  int* out;
  cudaMallocManaged(&out, 3 * sizeof(int));
  auto show = [=](int n) {
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) printf("%d ", out[i]);
    puts("");
  };
  Table table = {-1, {10, -20, 30}, out, 1.5};
  weigh<<<1, 3>>>(table);
  show(3);
  Packed packed = {5, 300};
  packed.wide = 7l << 40;
  unpack<<<1, 1>>>(packed, Empty(), out);
  show(1);
  narrow<<<1, 1>>>(-5, true, __float2half(2.5f), make_float3(1, 2, 30), out);
  show(1);
  Operation operation;
  cudaMemcpyFromSymbol(&operation, chosen, sizeof operation);
  through<<<1, 1>>>(operation, out);
  show(1);
  int base = 100;
  each<<<1, 3>>>([=] __device__(int i) { out[i] = base + i; });
  show(3);
  table.tag = 0;
  void* arguments[] = {&table};
  cudaLaunchKernel((void*)weigh, 1, 3, arguments, 0, 0);
  show(3);
  View view;
  view.width = 9;
  cudaMallocHost(&view.data, sizeof(float));
  first<<<1, 1>>>(view);
  cudaDeviceSynchronize();
  printf("%g\n", view.data[0]);
}
