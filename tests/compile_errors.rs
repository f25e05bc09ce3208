//! What beginners get wrong is refused with its line, its cause and a hint.

use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

/// The exit status and the standard error of `warpscope COMMAND FILE.cu`.
fn warpscope(command: &str, source: &str) -> (Option<i32>, String) {
    static FILES: AtomicU32 = AtomicU32::new(0);
    let name = format!(
        "{}_{}.cu",
        std::process::id(),
        FILES.fetch_add(1, Ordering::Relaxed)
    );
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&file, source).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_warpscope"))
        .arg(command)
        .arg(&file)
        .output()
        .unwrap();
    std::fs::remove_file(file).unwrap();
    (
        output.status.code(),
        String::from_utf8_lossy(&output.stderr).into(),
    )
}

fn assert_refused(source: &str, line: u32, cause: &str, hint: &str) {
    for command in ["check", "run"] {
        let (status, said) = warpscope(command, source);
        let part = |label: &str| {
            said.lines()
                .find_map(|row| row.split_once(label))
                .map_or("", |found| found.1)
        };
        assert_eq!(status, Some(2), "{command}: {said}");
        assert!(
            part(".cu:").starts_with(&format!("{line}:")),
            "{command}: not on line {line}:\n{said}"
        );
        assert!(
            part("error: ").contains(cause),
            "{command}: the cause is not {cause:?}:\n{said}"
        );
        assert!(
            part("help: ").contains(hint),
            "{command}: the hint is not {hint:?}:\n{said}"
        );
    }
}

/// A kernel with `body` from its line 3 on.
fn kernel(body: &str) -> String {
    let body = body.replace('\n', "\n    ");
    format!("__global__ void k(int* out, int n) {{\n    int t = threadIdx.x;\n    {body}\n}}\n")
}

fn below(top: &str, body: &str) -> String {
    format!("{top}\n{}", kernel(body))
}

macro_rules! refused {
    ($($name:ident: $source:expr => $line:expr, $cause:expr, $hint:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_refused(&$source, $line, $cause, $hint);
        }
    )*};
}

refused! {
    semicolon_at_line_end: kernel("out[t] = 1\nt++;") => 3, "expected `;` after `1`", "ends with `;`";
    semicolon_within_a_line: kernel("int a = 1 int b = 2;")
        => 3, "expected `;`, but found `int`", "ends with `;`";
    semicolon_after_do_while: kernel("do { t++; } while (t < n)\nt--;")
        => 3, "expected `;` after `)`", "ends with `;`";
    semicolon_after_if: kernel("if (t < n); { t++; }\nelse { t--; }")
        => 4, "belongs to no `if`", "no `;` straight after";
    square_bracket_left_open: kernel("out[t = 1;") => 3, "expected `]`", "its closing one";
    round_bracket_left_open: kernel("if (t < n {\n}") => 3, "expected `)`", "its closing one";
    round_bracket_too_many: kernel("out[t] = n + 1);") => 3, "found `)`", "closes nothing";
    condition_without_brackets: kernel("if t < n { t++; }") => 3, "expected `(`", "round brackets";
    inner_brace_left_open: kernel("while (t) {\n    if (n) {\n        t--;\n}")
        => 4, "this `{` is never closed", "its closing one";
    opening_brace_forgotten: kernel("if (t < n)\n    t++;\n}\nt--;")
        => 5, "has no `{` of its own", "end too soon";
    commas_in_for: kernel("for (int i = 0, i < n, i++) t++;") => 3, "expected `;`", "three parts";
    for_with_four_parts: kernel("for (int i = 0; i < n; i++;) t++;") => 3, "expected `)`", "three parts";
    condition_after_else: kernel("if (t) { t++; } else (n) { t--; }") => 3, "found `{`", "`else if`";
    quote_left_open: kernel("printf(\"hello);") => 3, "quote is never closed", "same line";
    comment_left_open: kernel("/* to do") => 3, "comment is never closed", "`*/`";
    dash_from_a_slide: kernel("t = n — 1;") => 3, "typographic mark", "plain";
    text_in_single_quotes: kernel("printf('hello');") => 3, "not one character", "double quotes";
    reversed_comparison: kernel("if (t =< n) t++;") => 3, "`=<` is not an operator", "`<=`";
    accidental_octal: kernel("t = 09;") => 3, "`09` is not a number", "octal";
    brackets_before_the_name: kernel("int[32] s;") => 3, "follow its name", "`int values[32]`";
    values_in_square_brackets: kernel("int a[2] = [1, 2];") => 3, "square brackets", "braces";
    misspelt_while: kernel("whlie (t < n) t++;") => 3, "`whlie` is not a keyword", "`while`";
    misspelt_return: kernel("retrun;") => 3, "`retrun`", "`return`";
    misspelt_shared: kernel("__shared int s[32];") => 3, "`__shared` is not a keyword", "`__shared__`";
    misspelt_type: kernel("flaot x = 1;") => 3, "no type named `flaot`", "`float`";
    misspelt_variable: kernel("out[threadidx.x] = 1;") => 3, "`threadidx` is not declared", "`threadIdx`";
    misspelt_function: kernel("syncthreads();") => 3, "no function named `syncthreads`", "`__syncthreads`";
    elif: kernel("if (t) { t++; }\nelif (n) { t--; }") => 4, "`elif` is not a keyword", "`else if`";
    variable_is_not_taken_for_a_keyword: kernel("int shared;\nshared = 1 2;")
        => 4, "expected `;`", "ends with `;`";
    counter_after_its_loop: kernel("for (int i = 0; i < n; i++) t++;\nout[i] = 1;")
        => 4, "`i` is not declared", "ends with its loop";
    declared_twice: kernel("int t = 2;") => 3, "already declared", "leave out the type";
    array_without_a_type: kernel("__shared__ s[32];") => 3, "`s` has no type", "such as `int`";
    thread_index_without_axis: kernel("out[threadIdx] = 1;") => 3, "has three parts", "`threadIdx.x`";
    barrier_not_called: kernel("__syncthreads;") => 3, "is a function", "`__syncthreads()`";
    number_into_pointer: kernel("out = t;") => 3, "an `int` cannot be used as an `int*`", "index it";
    pointer_into_number: kernel("t = out;") => 3, "an `int*` cannot be used as an `int`", "index it";
    index_in_round_brackets: kernel("out(t) = 1;") => 3, "not a function", "to index";
    float_index: kernel("out[1.5f] = 1;") => 3, "whole number, not a `float`", "cast it";
    float_remainder: kernel("t = 1.5f % 2;") => 3, "whole numbers only", "`fmodf(a, b)`";
    assignment_for_comparison: kernel("if (t + 1 = n) t++;") => 3, "is not a variable", "`==`";
    select_of_values_assigned: kernel("(t ? n : 1) = 2;") => 3, "is not a variable", "`==`";
    constant_changed: kernel("const int c = 1;\nc++;") => 4, "read-only", "`const`";
    length_of_a_pointer: kernel("t = out.length;") => 3, "no field `length`", "as a parameter";
    range_over_a_pointer: kernel("for (int x : out) t++;") => 3, "has no length", "an index";
    mask_forgotten: kernel("t = __shfl_down_sync(t, 1);") => 3, "takes 3 arguments, not 2", "the mask";
    format_forgotten: kernel("printf(t);")
        => 3, "cannot be used as a `const char*`", "the format comes first";
    atomic_without_address: kernel("atomicAdd(out[0], 1);") => 3, "needs the address", "`&`";
    atomic_on_a_local: kernel("atomicAdd(&t, 1);") => 3, "a thread's own variable", "`__shared__`";
    value_from_a_kernel: kernel("return 1;") => 3, "cannot return a value", "through a pointer";
    break_outside_a_loop: kernel("break;") => 3, "not inside a loop", "`return`";
    goto: kernel("goto end;") => 3, "no label named `end`", "put `end:`";
    function_inside_a_kernel: kernel("int f(int x) { return x; }") => 3, "inside another", "above the kernel";
    host_stream: kernel("std::cout << t;") => 3, "only on the host", "`printf`";
    host_runtime: kernel("cudaDeviceSynchronize();") => 3, "only on the host", "`__device__` functions";
    launch_from_a_kernel: kernel("k<<<1, 1>>>(out, n);") => 3, "launching a kernel", "`__device__`";
    array_of_variable_length: kernel("__shared__ int s[n];")
        => 3, "known before the kernel runs", "`extern __shared__";
    huge_local_array: kernel("int a[10000000] = {0};") => 3, "the limit is 16 KiB", "smaller";
    huge_shared_array: kernel("__shared__ float s[1024][1024];") => 3, "the limit is 48 KiB", "smaller";
    array_beyond_64_bits: kernel("int a[1000000000][1000000000][1000000000];")
        => 3, "limit of 64 MiB", "smaller";

    semicolon_in_define: below("#define N 32;", "out[N] = 1;") => 4, "found `;`", "the macro `N`";
    semicolon_in_define_of_a_bound: below("#define N 32;", "for (int i = 0; i < N; i++) t++;")
        => 4, "`;` too many", "the macro `N`";
    equals_in_define: below("#define N = 32", "t = N;") => 4, "found `=`", "neither `=` nor `;`";
    space_before_macro_parameters: below("#define SQ (x) x * x", "t = SQ(t);") => 4, "found `x`", "no space";
    macro_arguments_miscounted: below("#define SQ(x) x * x", "t = SQ(t, n);")
        => 4, "takes 1 argument, not 2", "`SQ(x)`";
    include_without_hash: below("include <stdio.h>", "") => 1, "`include` is not a keyword", "`#include`";
    endif_forgotten: below("#ifndef N", "") => 1, "never closed", "`#endif`";
    semicolon_after_struct: below("struct P { int x; }", "P p;")
        => 1, "expected `;` after `}`", "ends with `;`";
    host_function: below("int f(int x) { return x; }", "t = f(1);") => 4, "a host function", "on line 1";
    arguments_miscounted: below("__device__ int f(int x) { return x; }", "t = f(1, 2);")
        => 4, "takes 1 argument, not 2", "`f(int x)`";
    function_left_open: below("__device__ int f(int x) { return x;\n__device__ int g() { return 1; }", "")
        => 1, "never closed", "its closing one";
    semicolon_before_a_body: below("__device__ int f(int x); { return x; }", "t = f(1);")
        => 1, "cuts the function off", "remove it";
    kernel_pasted_twice: below("__global__ void k(int* out, int n) {}", "")
        => 2, "defined twice", "remove one";

    misspelt_global: "_global_ void k(int* out) {}" => 1, "`_global_` is not a keyword", "`__global__`";
    global_forgotten: "void k(int* out) {}" => 1, "no kernel", "`__global__`";
    void_forgotten: "__global__ k(int* out) {}" => 1, "`k` has no type", "`void`";
    parameters_forgotten: "__global__ void k {}" => 1, "no parameter list", "`()`";
    parameter_without_a_type: "__global__ void k(int* out, n) {}" => 1, "`n` has no type", "such as `int`";
    semicolon_between_parameters: "__global__ void k(int* out; int n) {}"
        => 1, "expected `,` or `)`", "put a `,`";
    first_brace_forgotten: "__global__ void k(int* out)\n    out[0] = 1;\n}"
        => 1, "expected `{` after `)`", "add the `{`";
    cut_off: "__global__ void k(int* out) {\n    out[0] =" => 2, "the source ends here", "a value is";

    texture: kernel("t = tex2D<unsigned char>(out, 1, 2);") => 3, "textures are not modelled", "a plain buffer";
    narrow_floats: kernel("__nv_fp8_e4m3 h;") => 3, "narrower than 16 bits", "`__half`";
    tensor_cores: kernel("wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;") => 3, "tensor cores", "loops";
    pointer_to_member: below("struct S { int v; };", "int S::*p = &S::v;") => 4, "pointers to members", "a lambda";
    overload_that_cannot_be_read: below("__device__ int f(float) { return 1; }\n__device__ int f(int x y) { return 2; }", "t = f(t);")
        => 2, "expected `,` or `)`", "put a `,`";
    specialisation_that_cannot_be_read: below("template <class T> struct S {};\ntemplate <> struct S<int> { wchar_t c; };", "S<int> s;")
        => 2, "`wchar_t` is not supported", "plain integer";
    allocation: kernel("int* p = new int;") => 3, "allocating in a kernel", "a local array";
    statement_expression: kernel("t = ({ n; });") => 3, "statements inside an expression", "a lambda";
    case_range: kernel("switch (t) { case 1 ... 5: break; }") => 3, "a range after `case`", "each value";
    wide_integer: kernel("unsigned __int128 x;") => 3, "`__int128` is not supported", "plain integer";
    packed_array: below("struct __attribute__((packed)) S { char c; int v[2]; };", "S s;")
        => 1, "`v` would not be aligned", "remove the packing";

    jump_past_a_declaration: kernel("goto end;\nint x = 1;\nend: t++;") => 3, "declaration of `x`", "above the jump";
    jump_into_a_scope: kernel("goto in;\n{ int x = 1; in: t++; }") => 4, "declaration of `x`", "above the jump";
    function_for_a_variable: below("struct S { int v; };", "S s();") => 4, "declares a function", "`s{}`";
    struct_twice: below("struct S { int v; };\nstruct S { int v; };", "S s;") => 2, "defined twice", "`#pragma once`";
    enumerator_without_its_enum: below("enum class Side { left };", "Side s = left;") => 4, "not declared", "`Side::left`";
    thread_index_as_a_value: kernel("out[t] = threadIdx;") => 3, "cannot be used as an `int`", "`.x`";
    mistake_in_an_instance: below("template <class T> __device__ T f(T x) { return x % 2; }", "t = f(1) + f(1.5f);")
        => 1, "whole numbers only", "`f<float>`, which line 4 calls";
    field_twice: below("struct S { int v; float v; };", "S s;") => 1, "already has a field `v`", "rename";
    global_twice: below("const int c = 1;\nconst int c = 2;", "t = c;") => 2, "defined twice", "remove one";
    enumerator_twice: below("enum A { c };\nenum B { c };", "t = c;") => 2, "`c` is defined twice", "remove one";
    copy_changed_in_a_lambda: kernel("[t] { t++; }();") => 3, "read-only", "`mutable`";
    field_changed_in_a_const_method: below("struct S { int v; __device__ void f() const { v = 1; } };", "S().f();")
        => 1, "read-only", "this method's parameters";
    const_field_assigned: below("struct S { const int v; };", "S a{1}, b{2}; a = b;") => 4, "deleted", "a field is `const`";
    copy_constructor_by_value: below("struct S { __device__ S() {} __device__ S(S o) {} };", "S a, b(a);")
        => 1, "by value", "`const S&`";
    two_types_for_one_parameter: below("template <class T> __device__ T f(T a, T b) { return a; }", "t = f(1, 2.0);")
        => 4, "cannot be called with `(int, double)`", "no one choice";
    value_for_a_reference: below("__device__ void f(int& x) {}", "f(1);") => 4, "cannot be called", "can be changed";
    ambiguous_call: below("__device__ void f(long) {}\n__device__ void f(float) {}", "f(t);")
        => 5, "more than one `f`", "cast the arguments";
    template_without_a_last_case: below("template <int N> __device__ int f() { return N ? f<N - 1>() : 0; }", "t = f<3>();")
        => 1, "limit of 128", "a last case";
    inline_ptx: kernel("asm volatile(\"exit;\");") => 3, "inline PTX is not supported", "in C";
    grid_barrier: kernel("cooperative_groups::this_grid().sync();") => 3, "cannot wait for itself", "two launches";
    virtual_method: below("struct S { virtual __device__ int f(); };", "S s;") => 1, "virtual functions", "an `if`";
    write_to_constant: below("__constant__ int c[2];", "c[0] = 1;") => 4, "read-only", "only the host";
    slip_beside_a_header: below("#include \"lab.h\"", "out[threadidx.x] = 1;") => 4, "is not declared", "`threadIdx`";
    variable_from_a_header: below("#include \"lab.h\"", "t = width;") => 4, "such as `lab.h`", "`-D width=16`";
    struct_from_a_header: below("#include \"lab.h\"", "Pixel p; t = p.red;") => 4, "`Pixel` needs a type", "Add it";
    constant_with_no_header: below("#include <stdio.h>", "t = SIZE;") => 4, "`SIZE` is not declared", "declare it";
}

/// The cases of `limits.json`, which the page is given too. In a chain, `@` counts from 1 and `%` from 0.
fn limits() -> serde_json::Value {
    serde_json::from_str(include_str!("limits.json")).unwrap()
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    let limits = limits();
    for shape in limits["nestings"].as_array().unwrap() {
        let [before, open, inner, close, after] =
            [0, 1, 2, 3, 4].map(|part| shape[part].as_str().unwrap());
        let nested = |depth| {
            below(
                limits["top"].as_str().unwrap(),
                &[
                    before,
                    &open.repeat(depth),
                    inner,
                    &close.repeat(depth),
                    after,
                ]
                .concat(),
            )
        };
        assert_eq!(
            warpscope("run", &nested(128)),
            (Some(0), String::new()),
            "{open}"
        );
        for depth in [140, 10_000] {
            let (status, said) = warpscope("check", &nested(depth));
            assert!(
                status == Some(2) && said.lines().next().unwrap().contains("limit of"),
                "{open} {depth}: {said:.300}"
            );
        }
    }
}

#[test]
fn chains_and_bombs_run_or_meet_their_limit() {
    for chain in limits()["chains"].as_array().unwrap() {
        let text = |key: &str| chain[key].as_str().unwrap();
        let link = |index: u64| {
            format!(
                "\n{}",
                text("next")
                    .replace('@', &(index + 1).to_string())
                    .replace('%', &index.to_string())
            )
        };
        let top = text("first").to_string()
            + &(0..chain["count"].as_u64().unwrap())
                .map(link)
                .collect::<String>();
        let (status, said) = warpscope("run", &below(&top, text("body")));
        let is_right = chain["says"].as_str().map_or(status == Some(0), |limit| {
            status == Some(2) && said.lines().next().unwrap().contains(limit)
        });
        assert!(is_right, "{}: {said:.300}", text("name"));
    }
}

#[test]
fn every_prefix_of_a_kernel_compiles_or_gets_a_hint() {
    let source = r#"#define N(x) (x + 4)
struct P { int a; };
template <typename T> __device__ T f(T& x) { return x ? x-- : 'e'; }
__global__ void k(int* out) {
    __shared__ int s[N(2)]; /* ü */
    P p = {1};
    for (int i = 0; i < 2; i++) if (int v = f(p.a)) s[i] = v; else break;
    switch (s[0]) { case 1: printf("%d\n", (int)1.5e0f); }
}"#;
    for (end, _) in source.char_indices() {
        let (status, said) = warpscope("check", &source[..end]);
        assert!(
            status == Some(2) && said.contains("help: "),
            "{}\n{said}",
            &source[..end]
        );
    }
    assert_eq!(warpscope("check", source), (Some(0), String::new()));
}
