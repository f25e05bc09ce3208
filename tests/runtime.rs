//! The CUDA runtime's limits and refusals, and what is reported of launches.

mod command;
mod report;

use command::{Said, file, warpscope};
use report::report;
use serde_json::json;

fn exec(body: &str, flags: &[&str]) -> Said {
    let source = format!(
        "__global__ void fill(int* x) {{ x[threadIdx.x] = 1; }}
         __global__ void idle() {{}}
         __global__ void spin(int* x) {{ for (;;) *x = 1; }}
         int main() {{
             int* x;
             cudaMalloc(&x, 4096);
             {body}
         }}"
    );
    warpscope(&[&["exec", "--json", &file("main.cu", source)], flags].concat())
}

#[test]
fn each_launch_that_ran_is_reported_with_its_metrics() {
    let report = report(&exec("fill<<<1, 0>>>(x); fill<<<1, 40>>>(x);", &[]));
    let [launch] = &report["launches"].as_array().unwrap()[..] else {
        panic!("{report}")
    };
    assert_eq!(launch["kernel"], "fill");
    assert_eq!(launch["block"], json!([40, 1, 1]));
    let metric = |name: &str| launch["metrics"][name].as_u64().unwrap();
    assert_eq!(metric("warps"), 2);
    assert_eq!(metric("active_slots"), metric("cycles") / 2 * 40);
    assert_eq!(metric("idle_slots"), metric("cycles") / 2 * 24);
}

#[test]
fn past_a_limit_the_run_stops_and_names_it() {
    for (body, limit) in [
        ("idle<<<32769, 1024>>>();", "33,554,432"),
        ("for (;;) idle<<<1, 1>>>();", "100,000 launches"),
        ("for (;;) cudaMalloc(&x, 1);", "256 MiB"),
        ("for (;;) cudaMallocHost(&x, 1 << 26);", "512 MiB"),
        ("for (cudaStream_t s;;) cudaStreamCreate(&s);", "1,024"),
        ("for (cudaEvent_t e;;) cudaEventCreate(&e);", "65,536"),
    ] {
        let said = exec(body, &[]);
        assert_eq!(said.status, 1, "{body}\n{}", said.err);
        assert!(said.err.contains(limit), "{body}\n{}", said.err);
    }
}

#[test]
fn all_of_the_devices_memory_can_be_had_again_and_again() {
    let body = "for (int i = 0; i < 20; i++) cudaFree(x), cudaMalloc(&x, 256 << 20);
                fill<<<1, 32>>>(x + (1 << 20));";
    let said = exec(body, &[]);
    assert_eq!(said.status, 0, "{}", said.err);
}

#[test]
fn an_endless_kernel_ends_the_program() {
    let said = exec(
        "spin<<<1, 1>>>(x); puts(\"on\");",
        &["--step-limit", "9000"],
    );
    let report = report(&said);
    assert_eq!(report["findings"][0]["kind"], "step_limit");
    assert_eq!(report["findings"][0]["lines"], json!([3, 7]));
    assert_eq!(report["printed"], "");
}

#[test]
fn what_is_not_implemented_is_refused_by_name() {
    for (body, name) in [
        ("cudaGraph_t graph;", "cudaGraph_t"),
        ("cudaTextureObject_t texture;", "cudaTextureObject_t"),
        ("cudaArray_t array; cudaFreeArray(array);", "cudaFreeArray"),
        (
            "int h[4]; cudaHostRegister(h, 16, 0); cudaHostGetDevicePointer(&x, h, 0);",
            "cudaHostRegister",
        ),
    ] {
        let said = exec(body, &[]);
        let complaint = said.err.lines().next().unwrap_or_default();
        assert!(complaint.contains(name), "{body}\n{}", said.err);
        assert!(complaint.contains("not supported"), "{body}\n{}", said.err);
    }
}

#[test]
fn a_clash_of_two_streams_is_shown_at_the_later_launch() {
    let body = "cudaStream_t s, t; cudaStreamCreate(&s); cudaStreamCreate(&t);
        cudaMemsetAsync(x, 0, 16, s);
        fill<<<1, 4, 0, t>>>(x);
        cudaDeviceSynchronize();";
    let finding = &report(&exec(body, &[]))["findings"][0];
    assert_eq!(finding["kind"], "unsynchronized");
    assert_eq!(finding["host_line"], 9);
    let message = finding["message"].as_str().unwrap();
    assert!(message.starts_with("`fill<<<"), "{message}");
}
