// CUDA sources of any size, in the C++ that the first release accepts too.

const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

export const kernel = (body, name = "work") => `__global__ void ${name}(int* out) {
  int t = threadIdx.x;
${body}
  out[threadIdx.x] = t;
}`;

const statements = (count) =>
  kernel(
    repeat(
      count,
      (i) => `  int v${i} = t * 3 + ${i};
  if (v${i} & 1) t ^= v${i} >> 2; else for (int i = 0; i < t; i++) out[i] += v${i};`,
    ),
  );

const functions = (count) => `${repeat(
  count,
  (i) => `__device__ int f${i}(int a, float b) { return a > ${i} ? a - b : min(a, 7) + sqrtf(b); }`,
)}
${kernel(repeat(count, (i) => `  t = f${i}(t, 1.5f);`))}`;

const kernels = (count) => repeat(count, (i) => kernel(`  if (t < ${i}) t += out[t];`, `k${i}`));

const structs = (count) => `${repeat(
  count,
  (i) => `struct S${i} {
  int a; float b;
  __device__ S${i}(int a) : a(a), b(${i}) {}
  __device__ S${i} operator+(const S${i}& other) const { return S${i}(a + other.a); }
  __device__ int get() const { return a + b; }
};`,
)}
${kernel(repeat(count, (i) => `  t = (S${i}(t) + S${i}(1)).get();`))}`;

const templateInstances = (count) => `template <class T, int N> struct Box {
  T value;
  __device__ T get() const { return value + N; }
};
template <int N, class T> __device__ T boxed(T value) { Box<T, N> box{value}; return box.get(); }
${kernel(repeat(count, (i) => `  t = boxed<${i}>(t);`))}`;

const macros = (count) => `#define LARGER(a, b) ((a) > (b) ? (a) : (b))
${repeat(count, (i) => `#define M${i}(x) LARGER(x, ${i})\nconstexpr int c${i} = M${i}(9) * 2;`)}
${kernel(repeat(count, (i) => `  t += M${i}(t) ^ c${i};`))}`;

const hostCode = (count) => `#include <cstdio>
${kernel("")}
${repeat(
  count,
  (i) => `void launch${i}(int* host, int n) {
  int* device;
  cudaMalloc(&device, n * sizeof(int));
  work<<<1, n>>>(device);
  cudaMemcpy(host, device, n * sizeof(int), cudaMemcpyDeviceToHost);
  for (int i = 0; i < n; i++) printf("%d\\n", host[i]);
}`,
)}`;

const overloads = (count, calls) => `${repeat(
  count,
  (i) => `struct T${i} { int v; };\n__device__ int pick(T${i} a) { return a.v + ${i}; }`,
)}
${kernel(repeat(calls, (i) => `  t = pick(T${Math.floor((i * count) / calls)}{t});`))}`;

/** Ten times each count stays within the limits of both commands. */
export const SHAPES = [
  { name: "statements", count: 400, write: statements },
  { name: "functions", count: 400, write: functions },
  { name: "kernels", count: 100, write: kernels },
  { name: "structs", count: 150, write: structs },
  { name: "template instances", count: 300, write: templateInstances },
  { name: "macros and constants", count: 400, write: macros },
  { name: "host functions", count: 200, write: hostCode },
  { name: "overloads, with 100 calls", count: 100, write: (count) => overloads(count, 100) },
  { name: "overloads, each called", count: 50, write: (count) => overloads(count, count) },
];
