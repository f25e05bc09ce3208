//! What each rule proves. A name says it: `both_`, `life_` for the lifetime rule alone, or `none_`.

use super::{analysis, job};
use crate::scenario::Scenario;

fn assert_named_rightly(source: &str) {
    let mut variables = Vec::new();
    analysis(&job(&Scenario::of_source(source))).add_variables(&mut variables);
    let mut checked = 0;
    for variable in variables {
        let expected = match variable.name.split('_').next() {
            Some("both") => [true, true],
            Some("life") => [false, true],
            Some("none") => [false, false],
            _ => continue,
        };
        assert_eq!(
            variable.marks.map(|mark| mark.is_none()),
            expected,
            "{} in\n{source}",
            variable.name
        );
        checked += 1;
    }
    let names = source.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let names = names.filter(|name| {
        ["both_", "life_", "none_"]
            .iter()
            .any(|start| name.starts_with(start))
    });
    assert_eq!(
        checked,
        names.collect::<std::collections::BTreeSet<_>>().len(),
        "one for each declaration"
    );
}

fn in_kernel(bodies: &[&str]) {
    for body in bodies {
        assert_named_rightly(&format!(
            "__global__ void k(int* out, int n) {{ int t = threadIdx.x; {body} }}"
        ));
    }
}

#[test]
fn values_are_vector_by_what_they_come_from() {
    in_kernel(&[
        "int both_a = blockIdx.x * blockDim.x, none_b = both_a + threadIdx.y; const int both_c = 4;",
        "int both_a = out[n], none_b = out[t]; int* both_p = out + n; int* none_q = out + t;",
        "int none_a = atomicAdd(out, 1);",
        "int none_a[2] = {1, 2}; int none_b = none_a[0]; int* p = none_a; int none_c = p[n & 1];",
        "__shared__ int s[32]; __shared__ int both_s; s[t] = t; both_s = 1; __syncthreads(); int both_a = s[0], none_b = s[t];",
        "__shared__ int* s; int own = t; s = &own; __syncthreads(); int none_a = *s;",
        "int none_a = 1; int both_b = none_a + 1; none_a = t; out[t] = none_a + both_b;",
        "int none_a = 0; int both_b = none_a + 1; for (int i = 0; i < n; i++) none_a += t; out[t] = none_a;",
        "int none_a = 0, none_b = 0; for (int both_i = 0; both_i < n; both_i++) { none_b = none_a; none_a = t; }",
        "int& none_r = out[t]; int& both_r = out[0]; int x = 0; int& none_x = x; none_x = t;",
    ]);
}

#[test]
fn a_struct_is_followed_field_by_field_unless_a_pointer_leads_to_it() {
    in_kernel(&[
        "int2 both_v = {n, 2}; int both_a = both_v.y;",
        "int2 none_v = {n, t}; int both_a = none_v.x, none_b = none_v.y; int2 none_w = none_v; int none_c = none_w.y;",
        "int2 none_v = {n, n}; if (t & 1) none_v.y = 3; int both_a = none_v.x, none_b = none_v.y;",
        "int2 none_v = {n, n}; int* p = &none_v.y; *p = t; int none_a = none_v.y;",
        "int none_a = 1; *&none_a = t; int both_b = 1; *&both_b = n;",
    ]);
}

#[test]
fn lanes_agree_on_what_they_work_out_together() {
    in_kernel(&[
        "unsigned both_a = __ballot_sync(~0, t < 3), both_b = __activemask(); int both_c = __any_sync(~0, t);",
        "unsigned none_a = __ballot_sync(t < 16 ? 0xffff : 0xffff0000, t & 1);",
        "int both_a = __shfl_sync(~0, t, 0), both_b = __shfl_sync(~0, t, n & 1, warpSize), none_c = __shfl_sync(~0, t, 0, 8);",
        "int none_a = __shfl_xor_sync(~0, t, 1), none_b = __shfl_sync(~0, t, t ^ 1), both_c = __shfl_xor_sync(~0, n, 1);",
        "int both_a = __reduce_add_sync(~0, t), both_b = __syncthreads_count(t & 1), none_c = __match_any_sync(~0, t);",
    ]);
}

#[test]
fn a_branch_makes_values_differ_only_if_they_outlive_it() {
    in_kernel(&[
        "if (t & 1) { int life_a = n + 1; const int life_b = 2; out[t] = life_a; } int both_c = n * 2;",
        "if (n & 1) { int both_a = n + 1; } int both_b = n > 2 ? 1 : 2;",
        "int none_a = 0; if (t & 1) none_a = 1; out[t] = none_a;",
        "int none_a; if (t & 1) none_a = 1; else none_a = 2; int none_b = none_a;",
        "int none_a = t & 1 ? 1 : 2; bool none_b = t > 1 && n > 0, none_c = n > 0 && t > 1;",
        "int life_a = 0; if (t & 1) { life_a = 1; out[t] = life_a; } else out[t] = life_a;",
        "int both_a = n; if (t & 1) out[t] = both_a; both_a++; out[t] = both_a;",
        "if (t & 1) { int life_a = 0; if (n & 1) life_a = 1; out[t] = life_a; }",
        "if (t >= n) return; int both_a = n * 2;",
        "int none_a = 0; switch (t) { case 0: none_a = 1; case 1: out[t] = none_a; }",
        "int both_a = 0; switch (n) { case 0: both_a = 1; case 1: both_a++; break; default: both_a = 7; } out[t] = both_a;",
        "switch (t) { case 0: { int life_a = n; out[t] = life_a; break; } default: { int life_b = n; } }",
    ]);
}

#[test]
fn a_loop_makes_values_differ_only_if_they_outlive_it() {
    in_kernel(&[
        "for (int life_i = 0; life_i < threadIdx.x; life_i++) { int life_j = 2 * life_i; out[t] += life_j; }",
        "int none_i; for (none_i = 0; none_i < threadIdx.x; none_i++) {} out[t] = none_i;",
        "int life_i; for (life_i = 0; life_i < t; life_i++) {} life_i = 3; out[t] = life_i;",
        "int both_i; for (both_i = 0; both_i < n; both_i++) {} out[t] = both_i;",
        "for (int life_i = 0; life_i < n; life_i++) { int life_a = n; if (life_i == t) break; }",
        "int none_i = 0; while (true) { none_i++; if (none_i > t) break; } out[t] = none_i;",
        "int none_c = 0; for (int both_i = 0; both_i < n; both_i++) { int both_a = both_i; if (t & 1) continue; int life_b = both_i; none_c++; }",
        "for (int both_i = 0; both_i < n; both_i++) { for (int life_j = 0; life_j < t; life_j++) {} int both_a = both_i; }",
        "int none_s = 0; for (int both_i = 0; both_i < n; both_i++) for (int life_j = 0; life_j < t; life_j++) none_s++;",
        "for (int both_i = 0; both_i < n; both_i++) if (both_i == t) return;",
        "if (t & 1) for (int life_i = 0; life_i < n; life_i++) if (out[life_i]) break;",
        "int life_i = 0; do { life_i++; } while (life_i < t); int both_a = n;",
        "int both_a = 1; do { both_a++; } while (0); out[t] = both_a;",
    ]);
}

#[test]
fn a_function_is_judged_over_all_of_its_calls() {
    assert_named_rightly(
        "__device__ int twice(int none_x, int both_y) { int none_z = none_x * 2; return none_z + both_y; }
         __device__ int find(int t) { for (int life_i = 0;; life_i++) if (life_i == t) return life_i; }
         __device__ int sign(int t) { int both_a = 1; if (t) return both_a; int life_b = 2; return life_b; }
         __global__ void k(int* both_out, int both_n, int none_m) {
           int both_c = twice(both_n, 1), none_d = twice(threadIdx.x, 2);
           int none_e = find(threadIdx.x), none_f = sign(threadIdx.x);
           none_m += threadIdx.x;
         }",
    );
}
