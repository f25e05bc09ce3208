//! What `profile` takes, and what it prints.

use crate::command::{file, warpscope};
use crate::{assert_has, kernel, launch, number, report, scenario};
use serde_json::json;

const PROGRAM: &str = "#include <cstdlib>
#include \"step.h\"
__global__ void up(int* x) { x[threadIdx.x] += STEP; }
void down_once(int* x);
int main(int, char** argv) {
    int* x;
    cudaMalloc(&x, 256);
    cudaMemset(x, 0, 256);
    for (int n = atoi(argv[1]); n > 0; n--) up<<<1, THREADS>>>(x);
    down_once(x);
    printf(\"its own output\");
    return cudaDeviceSynchronize();
}";

fn program() -> Vec<String> {
    let header = file("include/step.h", "#define STEP 2");
    let other = "__global__ void down(int* x) { x[0]--; }
        void down_once(int* x) { down<<<1, 1>>>(x); }";
    vec![
        "profile".into(),
        file("main.cu", PROGRAM),
        file("other.cu", other),
        format!("-I{}", header.trim_end_matches("step.h")),
        "-DTHREADS=64".into(),
        "--".into(),
    ]
}

fn with<'a>(arguments: &'a [String], last: &'a str) -> Vec<&'a str> {
    arguments.iter().map(String::as_str).chain([last]).collect()
}

#[test]
fn a_launch_has_its_counts_its_time_and_one_sentence() {
    let body = "__shared__ float s[64]; s[2 * threadIdx.x] = in[2 * i];
        __syncthreads(); out[i] = s[0];";
    let path = file("a.json", scenario(body, [4, 32], 256).to_string());
    let whole = report(&["profile", &path], 0);
    let expected = json!({
        "kernel": "k", "load_sectors": 32, "store_sectors": 16, "shared_load_turns": 4,
        "shared_store_turns": 8, "occupancy": 0.5, "bound_by": "launch",
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(whole["launches"][0][key], *value, "{key}");
    }
    assert_eq!(whole["gpu"], "h200");
    assert_eq!(whole["nanoseconds"], whole["launches"][0]["nanoseconds"]);
    let text = warpscope(&["profile", &path]).out;
    assert_has(
        &text,
        &["Estimated for an H200", "50%", "`k` takes an estimated "],
    );
}

#[test]
fn the_small_gpu_is_slower_and_is_called_unmeasured() {
    let copy = scenario("out[i] = in[i];", [1024, 256], 1 << 18);
    let path = file("copy.json", copy.to_string());
    let small = report(&["profile", &path, "--gpu", "t4"], 0);
    assert_eq!(small["gpu"], "t4");
    assert!(number(&small["nanoseconds"]) > 1.5 * number(&launch(&copy)["nanoseconds"]));
    let text = warpscope(&["profile", &path, "--gpu", "t4"]).out;
    assert_has(&text, &["on a T4", "unmeasured"]);
}

#[test]
fn several_launches_a_link_and_a_bare_kernel_are_profiled() {
    let mut twice = scenario("out[i] = in[i];", [1, 32], 64);
    twice["launches"] = json!([{}, {"grid": 2}]);
    let link = warpscope(&["link", &file("twice.json", twice.to_string())]).out;
    let launches = &report(&["profile", link.trim()], 0)["launches"];
    assert_eq!(
        [0, 1].map(|at| number(&launches[at]["load_sectors"])),
        [4.0, 8.0]
    );

    let said = warpscope(&["profile", &file("bare.cu", kernel("out[i] = in[i];"))]);
    assert_has(&said.err, &["guessed"]);
    assert_has(&said.out, &["too small to fill an H200"]);
}

#[test]
fn a_program_is_profiled_launch_by_launch_or_else_kernel_by_kernel() {
    let arguments = program();
    let few = warpscope(&with(&arguments, "2"));
    assert_has(
        &few.out,
        &["in 3 launches", "Launch 2: `up`", "Launch 3: `down`"],
    );
    assert!(!few.out.contains("its own output"));

    let many = warpscope(&with(&arguments, "2000"));
    assert_has(
        &many.out,
        &["in 2,001 launches", "the slowest of 2,000: `up`", "`down`"],
    );
    assert!(many.out.lines().count() < 16, "{}", many.out);
    let whole = report(&with(&arguments, "30"), 0);
    let launches = whole["launches"].as_array().unwrap();
    assert_eq!(launches.len(), 31);
    assert_eq!(launches[29]["store_sectors"], 8);
}

#[test]
fn a_faulty_or_stopped_run_is_never_profiled_in_silence() {
    let overrun = scenario("out[i + 1] = in[i];", [1, 32], 32);
    let path = file("overrun.json", overrun.to_string());
    let said = warpscope(&["profile", &path]);
    assert_eq!(said.status, 1);
    assert!(
        said.out
            .starts_with("This run has findings (`out_of_bounds`)")
    );
    assert_eq!(
        report(&["profile", &path], 1)["findings"][0]["kind"],
        "out_of_bounds"
    );

    let copy = scenario("out[i] = in[i];", [64, 256], 1 << 14);
    let path = file("copy.json", copy.to_string());
    let arguments = ["profile", &path, "--step-limit", "500"];
    assert_has(
        &warpscope(&arguments).out,
        &["cut short", "The part of `k` that ran"],
    );
    let stopped = report(&arguments, 1);
    assert_eq!(stopped["cut_short"], true);
    assert_eq!(stopped["launches"][0]["advice"], json!([]));

    let endless = "__global__ void k(int* x) { for (;;) x[0]++; }
        int main() { int* x; cudaMalloc(&x, 4); cudaMemset(x, 0, 4); k<<<1, 1>>>(x); }";
    let said = warpscope(&[
        "profile",
        &file("endless.cu", endless),
        "--step-limit",
        "9000",
    ]);
    assert_has(&said.out, &["cut short", "The part of `k` that ran"]);

    let said = warpscope(&["profile", &file("fails.cu", "int main() { return 3; }")]);
    assert_eq!(said.status, 1);
    assert_has(&said.out, &["ended with 3", "No kernel ran"]);
}

#[test]
fn what_cannot_be_profiled_is_refused() {
    let bare = file("bare.cu", kernel("out[i] = in[i];"));
    let whole = json!({"version": 1, "main": true, "source": "int main() {}"});
    let whole = file("whole.json", whole.to_string());
    for (arguments, reason) in [
        ([&bare, "--gpu", "a100"], "h200, t4"),
        ([&bare, "--warp-size", "8"], "32 lanes"),
        ([&bare, "--", "7"], "for a `main`"),
        ([&whole, "--grid", "7"], "its own launches"),
    ] {
        let said = warpscope(&[&["profile"][..], &arguments].concat());
        assert_eq!(said.status, 2, "{arguments:?}");
        assert_has(&said.err, &[reason]);
    }
}
