//! How structs, halves and function pointers are given, shown and named in findings.

mod command;

use command::{file, warpscope};
use serde_json::{Value, json};

fn run(source: &str, args: Value) -> Value {
    let scenario = json!({"version": 1, "source": source, "block": 1, "args": args});
    let said = warpscope(&["run", &file("k.json", scenario.to_string()), "--json"]);
    assert!(said.status < 2, "{}", said.err);
    serde_json::from_str(&said.out).unwrap()
}

fn finding(top: &str, body: &str) -> String {
    let source = format!("{top}\n__global__ void k(int* out, int n) {{ {body} }}");
    let report = run(&source, json!({"out": [0], "n": 5}));
    report["findings"][0]["message"]
        .as_str()
        .unwrap_or("none")
        .into()
}

#[test]
fn narrow_floats_are_numbers_in_arguments_and_in_results() {
    let source =
        "__global__ void k(__half* h, __half2* pair, __nv_bfloat16* b, __half by, float* f) {
        f[0] = h[1]; f[1] = b[0]; h[0] = h[0] * by; pair->y = pair->x; b[1] = 1.0f / 3;
    }";
    let args = json!({"h": [1.5, 0.1], "pair": [-2, 0], "b": [257, 0], "by": 0.5, "f": [0, 0]});
    let expected = json!({"h": [0.75, 0.1], "pair": [-2.0, -2.0], "b": [256.0, 0.334], "f": [0.099975586, 256.0]});
    assert_eq!(run(source, args)["buffers"], expected);
}

#[test]
fn a_finding_names_the_field() {
    let top = "struct B { int x; }; struct P : B { char c; int a[2]; };";
    for (body, says) in [
        ("P p; *out = p.x + 1;", "`p.x`"),
        ("P p[2]; *out = p[1].a[1] + 1;", "`p[1].a[1]`"),
        ("__shared__ int total; *out = total + 1;", "`total`"),
        ("P p{}; *out = p.a[n];", "`p` has 16 bytes"),
    ] {
        let message = finding(top, body);
        assert!(message.contains(says), "{message}");
    }
}

#[test]
fn zeroed_padding_is_written_in_aligned_pieces() {
    let top = "struct Tail { short v : 6; unsigned : 0; }; struct S { char c; Tail tail; };";
    assert_eq!(finding(top, "S s = {1}; *out = s.tail.v + 1;"), "none");
}

#[test]
fn a_call_through_a_null_pointer_says_so() {
    let message = finding(
        "__device__ int one() { return 1; }",
        "int (*f)() = n > 5 ? one : nullptr; *out = f();",
    );
    assert!(message.contains("leads to no function"), "{message}");
}

#[test]
fn among_many_overloads_every_way_to_fit_is_still_found() {
    let mut top = String::new();
    for i in 0..20 {
        top += &format!(
            "struct T{i} {{}};
            template <class U> __device__ int pick(const T{i}&, U) {{ return {i}; }}
            __device__ int pick(T{i}*, float) {{ return 100 + {i}; }}"
        );
    }
    let source = top
        + "struct Derived : T3 {};
        struct Turns { __device__ operator T4() const { return {}; } };
        struct Raw {};
        struct Made { __device__ Made(Raw) {} };
        __device__ int pick(Made, int) { return 200; }
        __device__ int pick(T5, int) { return 300; }
        __global__ void k(int* out) {
            Derived d;
            int picked[] = {pick(T2{}, 1), pick(d, 1), pick(&d, 1), pick(Turns{}, 1),
                pick(Raw{}, 1), pick(T5{}, 1), pick(T5{}, 'c')};
            for (int i = 0; i < 7; i++) out[i] = picked[i];
        }";
    let report = run(&source, json!({"out": {"length": 7}}));
    assert_eq!(report["buffers"]["out"], json!([2, 3, 103, 4, 200, 300, 5]));
}
