//! `compare`.

use crate::command::{file, warpscope};
use crate::{assert_has, kernel, report, scenario};
use serde_json::{Value, json};

fn compared(first: &Value, second: &Value, status: i32) -> Value {
    let first = file("first.json", first.to_string());
    let second = file("second.json", second.to_string());
    report(&["compare", &first, &second], status)
}

fn results(first: &str, second: &str, status: i32) -> Value {
    let [first, second] = [first, second].map(|body| scenario(body, [2, 32], 64));
    compared(&first, &second, status)["results"].clone()
}

#[test]
fn rounding_is_told_from_a_real_difference() {
    let third = "out[i] = in[i] / 3;";
    assert_eq!(results(third, "out[i] = i / 3.0f;", 0)["likeness"], "same");
    let rounded = results(third, "out[i] = in[i] * (1.0f / 3);", 0);
    assert_eq!(rounded["likeness"], "rounding");
    assert_eq!(rounded["first"]["place"], "`out[5]`");

    let wrong = results(third, "out[i] = i < 62 ? in[i] * (1.0f / 3) : 0;", 1);
    assert_eq!(wrong["likeness"], "different");
    let first = json!({
        "place": "`out[62]`", "values": ["20.666666", "0.0"], "count": 2, "is_rounding": false,
    });
    assert_eq!(wrong["first"], first);
}

#[test]
fn runs_that_show_nothing_are_not_called_the_same() {
    assert_eq!(results("out[i] = 0;", "", 1)["likeness"], "unknown");

    let copy = scenario("out[i] = in[i];", [2, 32], 64);
    let mut other = copy.clone();
    other["args"]["in"]["start"] = json!(7);
    assert_eq!(compared(&copy, &other, 1)["results"]["likeness"], "unknown");

    let mut stopped = copy.clone();
    stopped["step_limit"] = json!(5);
    let comparison = compared(&copy, &stopped, 1);
    assert_eq!(comparison["results"]["likeness"], "unknown");
    assert_eq!(comparison["speed"]["faster"], Value::Null);

    let racy = scenario(
        "out[i] = in[i]; out[0] = i * 0.5f; out[0] = 0;",
        [2, 32],
        64,
    );
    assert_has(
        &compared(&copy, &racy, 1)["warnings"].to_string(),
        &["`race`"],
    );
}

#[test]
fn the_faster_is_named_with_its_reason() {
    const LENGTH: u32 = 1 << 18;
    let each = [LENGTH / 256, 256];
    let in_order = scenario("out[i] = in[i];", each, LENGTH);
    let by_columns = "i = i % 512 * 512 + i / 512; out[i] = in[i];";
    let looped = format!("for (; i < {LENGTH}; i += 256) out[i] = in[i];");
    for (slow, reason) in [
        (
            scenario(by_columns, each, LENGTH),
            "65,536 sectors of global memory, not 524,288",
        ),
        (
            scenario("out[i] = in[i];", [LENGTH / 16, 16], LENGTH),
            "1,024 blocks, not 16,384",
        ),
        (
            scenario(&looped, [1, 256], LENGTH),
            "132 multiprocessors busy, not 1",
        ),
    ] {
        let comparison = compared(&slow, &in_order, 0);
        let speed = &comparison["speed"];
        assert_eq!(speed["faster"], 1, "{comparison:#}");
        assert_has(
            &speed["sentence"].to_string(),
            &["times as fast", "estimated", "H200"],
        );
        assert_has(&speed["reasons"][0].to_string(), &[reason]);
    }
    let alike = scenario("out[i] = in[i] + 0 * i;", each, LENGTH);
    let speed = &compared(&in_order, &alike, 0)["speed"];
    assert_eq!(
        [&speed["faster"], &speed["reasons"]],
        [&Value::Null, &json!([])]
    );
}

#[test]
fn a_second_kernel_gets_the_input_of_the_first() {
    let renamed = "__global__ void twice(const float* from, float* to) {
        to[threadIdx.x] = from[threadIdx.x] + from[threadIdx.x];
    }";
    let path = file("both.cu", kernel("out[i] = 2 * in[i];") + renamed);
    let said = warpscope(&["compare", &path, "--kernels", "k", "twice"]);
    assert_eq!(said.status, 0, "{}{}", said.out, said.err);
    assert_has(
        &said.out,
        &["the same, in `out`", "too close to call", "`twice`"],
    );
    assert_eq!(
        warpscope(&["compare", &path, "--kernels", "k", "thrice"]).status,
        2
    );
    assert_eq!(warpscope(&["compare", &path]).status, 2);
}

#[test]
fn programs_are_compared_by_what_they_print() {
    let printing = |name: &str, text: &str| {
        file(
            name,
            format!("int main() {{ printf(\"sum\\n{text}\\n\"); }}"),
        )
    };
    let first = printing("first.cu", "1.2345678 in 3");
    for (text, likeness, status) in [
        ("1.2345678 in 3", "same", 0),
        ("1.2345681 in 3", "rounding", 0),
        ("1.2345681 in 4", "different", 1),
        ("1.24 in 3", "different", 1),
    ] {
        let comparison = report(&["compare", &first, &printing("second.cu", text)], status);
        assert_eq!(comparison["results"]["likeness"], likeness, "{text}");
    }
}

#[test]
fn two_launches_of_a_program_are_compared_by_what_each_wrote() {
    let source = "__global__ void a(int* x) { x[threadIdx.x] = threadIdx.x; }
        __global__ void b(int* y) { y[31 - threadIdx.x] = 31 - threadIdx.x; }
        __global__ void wrong(int* x) { x[threadIdx.x] = threadIdx.x % 20; }
        __global__ void idle(int* x) {}
        int* zeros() { int* p; cudaMalloc(&p, 128); cudaMemset(p, 0, 128); return p; }
        int main() {
            int *p = zeros(), *q = zeros(), *r = zeros();
            a<<<1, 32>>>(p); b<<<1, 32>>>(q); wrong<<<1, 32>>>(r); idle<<<1, 32>>>(p);
            return cudaDeviceSynchronize();
        }";
    let path = file("four.cu", source);
    for (other, likeness, status) in [
        ("b", "same", 0),
        ("wrong", "different", 1),
        ("idle", "unknown", 1),
    ] {
        let comparison = report(&["compare", &path, "--kernels", "a", other], status);
        assert_eq!(
            comparison["results"]["likeness"], likeness,
            "{comparison:#}"
        );
    }
}
