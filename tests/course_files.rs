//! A whole file runs as it is: its launch is read from its host code, and the rest is guessed.

use serde_json::{Value, json};
use std::process::Command;

struct Run {
    status: i32,
    report: Value,
    said: String,
}

/// Writes `text` to a file of this name, and runs `warpscope` on it.
fn warpscope(command: &str, name: &str, text: &str, flags: &[&str]) -> Run {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("course_{name}"));
    std::fs::write(&file, text).unwrap();
    let mut call = Command::new(env!("CARGO_BIN_EXE_warpscope"));
    let output = call
        .arg(command)
        .arg(&file)
        .args(flags)
        .args((command == "run").then_some("--json"))
        .output()
        .unwrap();
    let report = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| String::from_utf8_lossy(&output.stdout).into());
    Run {
        status: output.status.code().unwrap(),
        report,
        said: String::from_utf8_lossy(&output.stderr).into(),
    }
}

fn assert_says(run: &Run, status: i32, lines: &[&str]) {
    assert_eq!(run.status, status, "{}{}", run.said, run.report["findings"]);
    for line in lines {
        assert!(run.said.contains(line), "no {line:?} in:\n{}", run.said);
    }
}

fn length(run: &Run, buffer: &str) -> usize {
    run.report["buffers"][buffer].as_array().unwrap().len()
}

const SCALE: &str = "
#define THREADS 64
template <typename T, int STEP> void __global__ scale(T* data, T by, int n);
template <typename T, int STEP> void __global__ scale(T* data, T by, int n) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * STEP;
    if (i < n) data[i] *= by;
}
void launch(int count) {
    double* d;
    CHECK(cudaMalloc((void**)&d, count * sizeof(double)));
    dim3 block(THREADS), grid;
    grid.x = (count + block.x - 1) / block.x;
    scale<double, 1> << <grid, block>> > (d, 2.5, count);
}
int main(int argc, char** argv) {
    int n = 100;
    if (argc > 1) n = atoi(argv[1]);
    std::cout << R\"(a \"raw\" { text)\";
    launch(n);
}";

#[test]
fn the_launch_is_read_from_the_host_code() {
    let run = warpscope("run", "read.cu", SCALE, &[]);
    let lines = [
        "`main` was not run",
        "read grid size = 2",
        "read block size = 64",
        "read n = 100",
        "read by = 2.5",
        "scale<double, 1>",
    ];
    assert_says(&run, 0, &lines);
    assert_eq!(length(&run, "data"), 100);
}

#[test]
fn a_flag_wins_over_the_file() {
    let run = warpscope(
        "run",
        "flag.cu",
        SCALE,
        &["--block", "8", "--grid", "1", "--arg", "n=5"],
    );
    assert_eq!((run.status, length(&run, "data")), (0, 5));
}

#[test]
fn a_missing_guard_is_found_with_the_files_own_sizes() {
    let run = warpscope("run", "guard.cu", &SCALE.replace("if (i < n)", ""), &[]);
    assert_says(&run, 1, &["The sizes are your own"]);
    assert_eq!(run.report["findings"][0]["kind"], "out_of_bounds");
}

#[test]
fn a_large_launch_shrinks_and_keeps_its_block() {
    let run = warpscope(
        "run",
        "large.cu",
        &SCALE.replace("n = 100", "n = 1 << 26"),
        &[],
    );
    assert_says(
        &run,
        0,
        &[
            "guessed grid size = 2",
            "read block size = 64",
            "guessed n = 128",
        ],
    );
}

#[test]
fn a_pointer_into_a_buffer_keeps_its_offset() {
    let source =
        "__global__ void blur(int* in, int* out) { out[threadIdx.x] = in[(int)threadIdx.x - 2]; }
        int main() { int *a, *b; blur<<<1, 4>>>(a + 2, b); }";
    let run = warpscope("run", "offset.cu", source, &[]);
    assert_says(&run, 0, &["\"offset\":2"]);
    assert_eq!(run.report["buffers"]["in"], run.report["buffers"]["out"]);
}

#[test]
fn guessed_data_is_changed_until_it_fits() {
    let source = "__global__ void scatter(const int* to, float* out) { out[to[threadIdx.x]] = threadIdx.x; }";
    assert_says(
        &warpscope("run", "scatter.cu", source, &[]),
        0,
        &["\"step\":1"],
    );
    let source = "__global__ void sum(int* out) { __shared__ int s[128]; s[threadIdx.x] = 1; __syncthreads();
        if (threadIdx.x == 0) for (int i = 0; i < 128; i++) *out += s[i]; }";
    assert_says(
        &warpscope("run", "sum.cu", source, &[]),
        0,
        &["guessed block size = 128"],
    );
}

#[test]
fn a_constant_from_a_header_is_guessed_aloud_or_asked_for() {
    let source = "#include \"lab.h\"\n__global__ void k(real* out) { out[0] = TILE; }";
    assert_says(
        &warpscope("check", "header.cu", source, &[]),
        0,
        &["-D TILE=16", "-D real=float"],
    );
    assert_says(
        &warpscope("run", "header.cu", source, &[]),
        0,
        &["guessed #define TILE = 16"],
    );
    let run = warpscope(
        "run",
        "header.cu",
        source,
        &["-D", "TILE=7", "-D", "real=int"],
    );
    assert_eq!(run.report["buffers"]["out"], json!([7]));
    let scenario =
        json!({"version": 1, "source": source, "defines": {"real": "int"}, "args": {"out": [0]}});
    assert_says(
        &warpscope("run", "header.json", &scenario.to_string(), &[]),
        2,
        &["`TILE` needs a value", "lab.h"],
    );
}

#[test]
fn one_kernel_does_not_block_another() {
    let source = "%%cuda\n__global__ void a(int* out) { asm(\"exit;\"); }
        __global__ void b(int* out) { *out = 1; }\n__global__ void b(float* x) { *x = 2; }";
    let run = warpscope("run", "several.cu", source, &[]);
    assert_says(&run, 0, &["Of 3 kernels, `b` runs", "a, b, b#2"]);
    let chosen = warpscope("run", "several.cu", source, &["--kernel", "b#2"]);
    assert_eq!(chosen.report["buffers"], json!({"x": [2.0]}));
    assert!(!chosen.said.contains("kernels"), "{}", chosen.said);
    assert_eq!(
        warpscope("run", "several.cu", source, &["--arg", "x=[0]"]).report["buffers"],
        json!({"x": [2.0]})
    );
    let check = warpscope("check", "several.cu", source, &[]);
    assert_eq!((check.status, check.report), (2, json!("b: ok\nb#2: ok\n")));
}

#[test]
fn quotes_and_dashes_from_a_slide_are_read_as_typed() {
    let run = warpscope(
        "run",
        "slide.cu",
        "__global__ void k() { int i = 3; i––; printf(“%c%d”, ‘a’, i – 5); }",
        &["--block", "1"],
    );
    assert_eq!(run.report["printed"], "a-3", "{}", run.said);
}

#[test]
fn a_functor_and_a_buffer_give_a_template_its_types() {
    let source = "struct Pair { int a, b, c; };
        struct Add { __device__ double operator()(double a, double b) { return a + b; } };
        template <class T> constexpr T half = T(1) / 2;
        template <class T, class Op> __global__ void k(T* out, Op op) {
            Pair p = {.a = 1, .c = 30};
            dim3 one;
            *out = op(half<T>, p.a + 10 * p.b + p.c + 100 * one.z + 1000 * std::is_same_v<T, double>);
        }
        int main() { double *a, *b; k<<<1, 1>>>(b, Add()); }";
    let run = warpscope("run", "functor.cu", source, &[]);
    assert_says(&run, 0, &["k<double, Add>"]);
    assert_eq!(run.report["buffers"]["out"], json!([1131.5]));
}

#[test]
fn a_table_of_pointers_gets_rows() {
    let source = "__global__ void k(int** rows, int n) { rows[threadIdx.x][1] = n + threadIdx.x; }
        int main() { int n = 0; scanf(format, &n); k<<<1, 2>>>(table, n); }";
    let run = warpscope("run", "rows.cu", source, &[]);
    assert_says(&run, 0, &["guessed n = 2"]);
    let rows = &run.report["buffers"]["rows[]"];
    assert_eq!((&rows[1], &rows[1025]), (&json!(2), &json!(3)));
}

const STRUCTS: &str = "
struct Matrix { int width; float* cells; short bias[2]; };
struct Body { char id; double mass; };
__constant__ int mask[3];
__constant__ struct { float gain; int* table; } setup;
__global__ void k(const Matrix m, Body* bodies, float* out) {
    int t = threadIdx.x;
    out[t] = m.cells[t * m.width] * setup.gain + m.bias[t % 2] + mask[t % 3] + setup.table[t];
    bodies[t].mass += bodies[t].id;
}";

#[test]
fn structs_and_constants_are_filled_from_the_arguments() {
    let mut scenario = json!({"version": 1, "source": STRUCTS, "block": 2, "args": {
        "m": {"width": 2, "cells": [1, 0, 3, 0]}, "m.bias": [10, 20], "mask": [100, 200],
        "setup": {"gain": 0.5, "table": [1000, 2000]}, "bodies": [1, 0.5, 2, 0.25], "out": {"length": 2}}});
    let buffers = &warpscope("run", "structs.json", &scenario.to_string(), &[]).report["buffers"];
    assert_eq!(
        (&buffers["out"], &buffers["bodies"]),
        (&json!([1110.5, 2221.5]), &json!([1, 1.5, 2, 2.25]))
    );
    scenario["args"]["mask"] = json!([1, 2, 3, 4]);
    assert_says(
        &warpscope("run", "structs.json", &scenario.to_string(), &[]),
        2,
        &["`mask`", "at most 3"],
    );
    scenario["args"]["m"]["widht"] = json!(1);
    assert_says(
        &warpscope("run", "structs.json", &scenario.to_string(), &[]),
        2,
        &["did you mean `m.width`"],
    );
    assert_says(
        &warpscope("run", "structs.cu", STRUCTS, &[]),
        0,
        &["guessed m.cells", "guessed mask", "guessed setup.table"],
    );
}

#[test]
fn the_sample_headers_have_their_functions() {
    let source = "#include <helper_math.h>\n#include <cuComplex.h>\n#include <curand_kernel.h>
    __global__ void k(float* out) {
        float3 v = make_float3(1, 2, 2) * 2 + make_float3(0);
        v /= 2;
        out[0] = length(v);
        out[1] = dot(cross(v, make_float3(0, 0, 1)), make_float3(1, 0, 0));
        out[2] = cuCrealf(cuCmulf(make_cuComplex(1, 2), make_cuComplex(3, 4)));
        out[3] = std::numeric_limits<short>::min() + std::numeric_limits<unsigned char>::max();
        curandState state;
        curand_init(1, 0, 0, &state);
        float sum = 0, squares = 0;
        for (int i = 0; i < 2000; i++) sum += curand_uniform(&state), squares += powf(curand_normal(&state), 2);
        out[4] = roundf(sum / 200);
        out[5] = roundf(squares / 400);
        long long before = clock64();
        out[6] = clock64() > before;
    }";
    let run = warpscope("run", "library.cu", source, &["--block", "1"]);
    assert_eq!(
        run.report["buffers"]["out"],
        json!([3.0, 2.0, -5.0, -32513.0, 5.0, 5.0, 1.0]),
        "{}",
        run.said
    );
}

#[test]
fn a_block_that_the_user_chose_does_not_hide_a_fault() {
    let source = "__global__ void tiles(float* a, int n) {
  __shared__ float tile[16];
  for (int start = 0; start + 16 <= n; start += 16) tile[threadIdx.x] = a[start];
}
int main() { float* a; int n = 32; cudaMalloc(&a, n * sizeof(float)); tiles<<<1, 16>>>(a, n); }";
    assert_eq!(warpscope("run", "tiles.cu", source, &[]).status, 0);
    let run = warpscope("run", "tiles.cu", source, &["--block", "32"]);
    assert_says(&run, 1, &["The sizes are your own"]);
    assert_eq!(run.report["findings"][0]["kind"], "out_of_bounds");
}

#[test]
fn the_files_launches_run_in_order_on_its_variables() {
    let source = "__global__ void scan(const int* in, int* out, int* sums, int n) {
  int first = blockIdx.x * blockDim.x, i = first + threadIdx.x, sum = 0;
  for (int j = first; j <= i && j < n; j++) sum += in[j];
  if (i < n) out[i] = sum;
  if (sums != NULL && threadIdx.x == blockDim.x - 1) sums[blockIdx.x] = sum;
}
__global__ void add(int* out, const int* sums) {
  if (blockIdx.x > 0) out[blockIdx.x * blockDim.x + threadIdx.x] += sums[blockIdx.x - 1];
}
int main() {
  int n = 128, blocks = n / 32, *d_in, *out, *d_sums, *d_scanned;
  scan<<<blocks, 32>>>(d_in, out, d_sums, n);
  scan<<<1, 32>>>(d_sums, d_scanned, NULL, blocks);
  add<<<blocks, 32>>>(out, d_scanned);
}";
    assert_says(
        &warpscope("run", "several.cu", source, &[]),
        0,
        &["The file has 3 launches."],
    );
    let run = warpscope("run", "several.cu", source, &["--all-launches"]);
    assert_says(&run, 0, &[]);
    let numbers = |name: &str| {
        Vec::from_iter(
            run.report["buffers"][name]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it.as_i64().unwrap()),
        )
    };
    let input = numbers("d_in");
    assert!(input.len() == 128 && input.iter().sum::<i64>() > 0);
    assert_eq!(
        numbers("out"),
        Vec::from_iter((1..=128).map(|end| input[..end].iter().sum::<i64>()))
    );
}

#[test]
fn template_arguments_are_called_a_guess_only_if_the_file_lacks_them() {
    let kernel = "template <int N> __global__ void fill(int* out) { out[threadIdx.x] = N; }";
    let launched = format!("{kernel} int main() {{ int* a; fill<7><<<1, 2>>>(a); }}");
    assert_says(
        &warpscope("run", "launched.cu", &launched, &[]),
        0,
        &["read template arguments"],
    );
    assert_says(
        &warpscope("run", "unlaunched.cu", kernel, &[]),
        0,
        &["guessed template arguments"],
    );
}

#[test]
fn a_result_starts_by_saying_how_to_run_main() {
    let said = warpscope("run", "first.cu", SCALE, &[]).said;
    let first = said.lines().next().unwrap();
    assert!(first.starts_with("`main` was not run"), "{said}");
    assert!(first.contains("`warpscope exec ") && first.contains("first.cu"));
}

fn kinds(run: &Run) -> Vec<&str> {
    let findings = run.report["findings"].as_array();
    let findings = findings.unwrap_or_else(|| panic!("{}", run.said));
    Vec::from_iter(findings.iter().map(|it| it["kind"].as_str().unwrap()))
}

/// Runs a file with these statements as its `main`.
fn with_main(name: &str, body: &str, flags: &[&str]) -> Run {
    let source = format!(
        "__global__ void fill(int* out, int n) {{ if (threadIdx.x < n) out[threadIdx.x] = 1; }}
        __global__ void other(int* out) {{ out[threadIdx.x] = 2; }}
        void choose(int& size) {{ size = 4; }}
        int main(int argc, char** argv) {{ int* a;\n{body} }}"
    );
    warpscope("run", name, &source, flags)
}

#[test]
fn an_illegal_launch_in_the_file_is_found() {
    for body in [
        "int n = 2048; fill<<<1, n>>>(a, n);",
        "int n = 100; for (int i = 0; i < n; i++) {} fill<<<n / 256, 256>>>(a, n);",
        "dim3 block(64, 64); fill<<<atoi(argv[1]), block>>>(a, 8);",
        "dim3 grid; grid.y = 70000; fill<<<grid, 32>>>(a, 8);",
        "if (argc > 5) return 1; fill<<<1, 32, 100000>>>(a, 8);",
        "fill<<<1, 32>>>(a, 8); other<<<1, 1025>>>(a);",
    ] {
        for flags in [&[][..], &["--all-launches"]] {
            let run = with_main("illegal.cu", body, flags);
            assert_eq!((run.status, kinds(&run)), (1, vec!["bad_launch"]), "{body}");
            assert_eq!(run.report["findings"][0]["lines"], json!([5]), "{body}");
            assert!(!run.said.contains("from a guess"), "{}", run.said);
        }
    }
    let body = "fill<<<1, 2048>>>(a, 8);";
    assert_eq!(with_main("illegal.cu", body, &["--block", "8"]).status, 0);
}

#[test]
fn a_launch_that_only_looks_illegal_is_not_blamed() {
    for body in [
        "int n = 0; scanf(\"%d\", &n); fill<<<n, 32>>>(a, 8);",
        "int n = 0; std::cin >> n; fill<<<n, 32>>>(a, 8);",
        "int n = 0; n = atoi(argv[1]); fill<<<n, 32>>>(a, 8);",
        "int n = 0; choose(n); fill<<<n, 32>>>(a, 8);",
        "int n = 4096; n >>= 3; fill<<<1, n>>>(a, 8);",
        "int n = 4096; n /= 8; fill<<<1, n>>>(a, 8);",
        "int n = 4096; if (n > 1024) { n = 1024; } fill<<<1, n>>>(a, 8);",
        "int n = 4096; if (n > 1024) return 1; fill<<<1, n>>>(a, 8);",
        "if (512 % 256) { puts(\"rest\"); fill<<<1, 512 % 256>>>(a, 8); }",
        "dim3 block(64, 64); { block.y = 2; } fill<<<1, block>>>(a, 8);",
    ] {
        let run = with_main("doubtful.cu", body, &[]);
        assert!(kinds(&run).is_empty(), "{body}");
        assert_says(&run, 0, &["A GPU may refuse the launch on line 5"]);
    }
}

#[test]
fn no_other_guess_is_chosen_for_having_no_fault() {
    let tiles = "__global__ void product(const float* a, float* c, int n) {
      __shared__ float tile[16][16];
      int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y;
      float sum = 0;
      for (int t = 0; t < n; t += 16) {
        tile[y][x] = a[row * n + t + x];
        __syncthreads();
        for (int k = 0; k < 16; k++) sum += tile[y][k];
      }
      c[row * n + blockIdx.x * 16 + x] = sum;
    }
    int main() { float *a, *c; product<<<dim3(64, 64), dim3(16, 16)>>>(a, c, 1024); }";
    let no_shared = "__global__ void k(int* out) {
      extern __shared__ int s[];
      s[threadIdx.x] = 1;
    }
    int main() { int* out; k<<<1 << 20, 64>>>(out); }";
    let histogram = "__global__ void k(const int* in, int* bins) { bins[in[threadIdx.x]]++; }";
    let barrier = "__global__ void k(int* out) {
      __shared__ int s[32];
      s[threadIdx.x] = 1;
      if (threadIdx.x < 16) __syncthreads();
      out[threadIdx.x] = s[threadIdx.x];
    }";
    for (source, kind) in [
        (tiles, "race"),
        (no_shared, "out_of_bounds"),
        (histogram, "race"),
        (barrier, "divergent_barrier"),
    ] {
        let run = warpscope("run", "hidden.cu", source, &[]);
        assert_eq!(kinds(&run), [kind], "{source}\n{}", run.said);
    }
}
