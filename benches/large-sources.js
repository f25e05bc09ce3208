// CUDA sources of any size.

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

/** The first release accepts these too, and ten times each count is within the limits of both. */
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

/** A kernel with `count` of each of `parts`, in turn, after what `start` gives for that count. */
const ofLines = (name, start, ...parts) => ({
  name,
  count: 400,
  write: (count) =>
    `${start(count)}\n${kernel(parts.map((line) => repeat(count, line)).join("\n"))}`,
});

const nothing = () => "";
const picks = (head, second) => (count) =>
  repeat(
    count,
    (i) => `struct T${i} {};\n${head} __device__ int pick(T${i}, ${second}) { return 0; }`,
  );
const cells = (count) => `__device__ int g[${64 * count}];`;

/** Run in one block of 64 threads. Each line of the first ones has a finding. */
export const KERNEL_RUNS = [
  ofLines("overruns", nothing, (i) => `out[${1000 + i}] = 1;`),
  ofLines("unset variables", nothing, (i) => `int v${i}; out[t] = v${i} + 1;`),
  ofLines("races", cells, (i) => `g[${i}] = t;`),
  ofLines("races among fences", cells, (i) => `atomicExch(out, 1); g[${i}] += t; __threadfence();`),
  ofLines(
    "races of lines far apart",
    cells,
    (i) => `g[${64 * i} + t] = t;`,
    (i) => `out[t] = g[${64 * i} + (t ^ 1)];`,
  ),
  ofLines("missed barriers", nothing, () => "if (t < 5) __syncthreads();\n__syncthreads();"),
  ofLines("wrong masks", nothing, () => "if (t & 1) __syncwarp(); else __syncwarp();"),
  ofLines("divisions by zero", nothing, (i) => `out[t] = ${i} / (t & 1);`),
  ofLines("scopes", nothing, (i) => `{ int v = t + ${i}; out[t] += v; }`),
  ofLines(
    "live variables",
    nothing,
    (i) => `int v${i}; if (t & 1) v${i} = 1; else v${i} = t;`,
    (i) => `out[t] += v${i};`,
  ),
  ofLines("shared variables", nothing, (i) => `__shared__ int s${i}; if (t == 0) s${i} = 1;`),
  ofLines(
    "globals",
    (count) => repeat(count, (i) => `__device__ int g${i} = ${i};`),
    (i) => `out[t] += g${i};`,
  ),
  { name: "overloads", count: 400, write: (count) => overloads(count, count) },
  ofLines(
    "overloaded templates",
    picks("template <class U>", "U"),
    (i) => `t += pick(T${i}{}, t);`,
  ),
  ofLines("overloads that convert", picks("", "float"), (i) => `t += pick(T${i}{}, t);`),
];

const main = (body) => `int main(int argc, char**) {
  int* d;
  cudaMalloc(&d, 256);
${body}
  cudaDeviceSynchronize();
}`;

/** A whole program that runs such a kernel. */
export const launched = (source) =>
  `${source}\n${main("  cudaMemset(d, 0, 256);\n  work<<<1, 64>>>(d);")}`;

const ofHostLines = (name, line, start = nothing) => ({
  name,
  count: 400,
  write: (count) => `#include <cstdlib>\n${start(count)}\n${main(repeat(count, line))}`,
});

export const PROGRAM_RUNS = [
  ofHostLines("overrun arrays", (i) => `int a${i}[2]; a${i}[argc + 1] = 1;`),
  ofHostLines("unset variables of the host", (i) => `int v${i}; if (v${i} > 3) argc++;`),
  ofHostLines("second frees", () => "cudaMalloc(&d, 4); cudaFree(d); cudaFree(d);"),
  ofHostLines("failed calls", () => "cudaSetDevice(9);"),
  ofHostLines(
    "kernels with a race",
    (i) => `k${i}<<<1, 2>>>(d);`,
    (count) => repeat(count, (i) => `__global__ void k${i}(int* d) { *d = threadIdx.x; }`),
  ),
  {
    name: "lines of one finding",
    count: 400,
    write: (count) =>
      `${kernel(repeat(count, () => "t += out[0];"))}\n${main("  work<<<1, 64>>>(d);")}`,
  },
];
