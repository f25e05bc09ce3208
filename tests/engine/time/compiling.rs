//! What is left of a kernel after nvcc. A warp's floats in order take 4 sectors.

use super::{counts, sectors};
use crate::timing::model::{Direction, Storage, Unit};

fn issued(body: &str) -> u64 {
    counts(body).issued()
}

#[test]
fn a_value_is_loaded_again_only_if_it_may_have_changed() {
    for (body, loads) in [
        ("b[t] = a[t] * a[t];", 1),
        ("b[t] = a[t]; b[t + 32] = a[t];", 2),
        ("b[t] = r[t]; b[t + 32] = r[t];", 1),
        ("b[t] = __ldg(a + t); b[t + 32] = __ldg(a + t);", 1),
        ("a[t + 32] = a[t]; a[t + 64] = a[t];", 1),
        ("a[t] = t; b[t] = a[t];", 0),
        ("if (a[t] == 0) b[t] = a[t];", 1),
        ("float v = a[t]; __syncthreads(); b[t] = v + a[t];", 2),
        ("float v = r[t]; __syncthreads(); b[t] = v + r[t];", 1),
        ("volatile float* v = a; b[t] = v[t] + v[t];", 2),
        ("float unused = a[t]; b[t] = 1;", 0),
    ] {
        assert_eq!(sectors(body)[0], 4 * loads, "{body}");
    }
}

#[test]
fn a_store_that_is_overwritten_unread_is_left_out() {
    assert_eq!(sectors("b[t] = 1; b[t] = 2;"), [0, 4]);
    assert_eq!(sectors("b[t] = 1; b[t] = a[t];"), [4, 8]);
    assert_eq!(sectors("b[t] = 1; if (n > 0) b[t] = 2;"), [0, 8]);
    assert_eq!(sectors("b[t] = b[t];"), [0, 0]);
}

#[test]
fn accesses_leave_a_loop_only_where_nothing_may_alias_them() {
    let each = |statement: &str| sectors(&format!("for (int k = 0; k < n; k++) {statement}"));
    assert_eq!(each("b[32 * k + t] = r[t] + k;"), [4, 64]);
    assert_eq!(each("b[32 * k + t] = a[t] + k;"), [64, 64]);
    assert_eq!(each("b[t] += r[32 * k + t];"), [68, 4]);
    assert_eq!(each("b[t] += a[32 * k + t];"), [68, 64]);
}

#[test]
fn neighbours_that_are_known_to_be_aligned_move_together() {
    let members = "float4* v = (float4*)a; b[t] = v[t].x + v[t].y + v[t].z + v[t].w;";
    assert_eq!(sectors(members)[0], 16);
    let elements = "float* v = a + 4 * t; b[t] = v[0] + v[1] + v[2] + v[3];";
    assert_eq!(sectors(elements)[0], 64);
    let turns = |index: &str| {
        let body = format!(
            "__shared__ float s[256];
            for (int k = 0; k < 8; k++) s[32 * k + t] = k;
            __syncthreads();
            float sum = 0;
            for (int k = 0; k < 4; k++) sum += s[{index}];
            b[t] = sum;"
        );
        counts(&body).shared_turns(Direction::Load)
    };
    assert_eq!(
        ["k", "4 * t + k", "t + k", "4 * t + k + 1"].map(turns),
        [2, 4, 4, 12]
    );
}

#[test]
fn a_local_array_is_in_memory_only_if_its_index_is_not_known() {
    let is_in_memory = |reading: &str| {
        let counts = counts(&format!(
            "float own[8], sum = 0;
            for (int k = 0; k < 8; k++) own[k] = a[32 * k + t];
            {reading}
            b[t] = sum;"
        ));
        let mut accesses = counts.accesses();
        accesses.any(|access| access.storage == Storage::Local && access.sectors > 0.0)
    };
    assert!(!is_in_memory(
        "for (int k = 0; k < 8; k++) sum += own[7 - k];"
    ));
    assert!(is_in_memory("sum = own[t % 8];"));
    assert!(is_in_memory(
        "#pragma unroll 1\nfor (int k = 0; k < 8; k++) sum += own[k];"
    ));
}

#[test]
fn arithmetic_costs_what_is_left_of_it() {
    let extra = |value: &str| {
        let with = |value: &str| {
            issued(&format!(
                "float v = a[t]; unsigned u = c[t]; b[t] = v + u; c[t] = {value};"
            ))
        };
        with(value) - with("u + n")
    };
    assert_eq!(extra("u * 3 + n"), 0);
    assert_eq!(extra("u % 32 + n"), 1);
    assert!(extra("u % 31 + n") < extra("u % n + n") / 3);
    let of_float = |value: &str| issued(&format!("float v = a[t]; b[t] = {value};"));
    assert_eq!(of_float("v * v + 1"), of_float("v + 1"));
    assert_eq!(of_float("v / 4"), of_float("v * 4"));
    assert!(of_float("v / 3") > of_float("v * 3") + 10);
    assert!(of_float("sinf(v)") > of_float("__sinf(v)") + 20);
    let doubles = |value: &str| -> f64 {
        let counts = counts(&format!("b[t] = {value};"));
        let each = counts.instructions.iter();
        each.map(|it| it.issued[Unit::Double as usize]).sum()
    };
    assert_eq!([doubles("a[t] * 0.1f"), doubles("a[t] * 0.1")], [0.0, 1.0]);
}

#[test]
fn loops_are_unrolled_and_what_they_do_not_change_is_done_once() {
    let with = |head: &str, step: &str| {
        issued(&format!(
            "float v = a[t], w = b[t];\n{head} v = {step};\nb[t] = v + w;"
        ))
    };
    let plain = with("", "v * v + 1");
    assert_eq!(
        with("for (int k = 0; k < 16; k++)", "v * v + 1"),
        plain + 15
    );
    let rolled = with("#pragma unroll 1\nfor (int k = 0; k < n; k++)", "v * v + 1");
    assert!(rolled >= plain + 15 + 3 * 16);
    assert!(with("for (int k = 0; k < n; k++)", "v * v + 1") <= plain + 15 + 4);
    let once = with("", "v * v + sinf(w)") - plain;
    let looped = with(
        "#pragma unroll 1\nfor (int k = 0; k < n; k++)",
        "v * v + sinf(w)",
    );
    assert!((looped - rolled).abs_diff(once) <= 1);
}

#[test]
fn only_a_short_branch_is_predicated() {
    let is_predicated = |side: &str| {
        let counts = counts(&format!("float v = a[t]; if (t % 2) {side}; b[t] = v;"));
        let mut instructions = counts.instructions.iter();
        instructions.find(|it| it.splits > 0).unwrap().is_predicated
    };
    assert!(is_predicated("v = v * v + 1"));
    assert!(!is_predicated("for (int k = 0; k < 32; k++) v = v * v + 1"));
    assert!(!is_predicated("v = powf(v, v)"));
}

#[test]
fn values_that_must_be_kept_take_registers() {
    let registers = |count: u32| {
        let body = format!(
            "float sums[{count}] = {{}};
            for (int j = 0; j < n / 8; j++)
                for (int k = 0; k < {count}; k++) sums[k] = sums[k] * a[32 * j + t] + k;
            for (int k = 0; k < {count}; k++) b[32 * k + t] = sums[k];"
        );
        counts(&body).registers
    };
    assert_eq!(counts("b[t] = a[t];").registers, 16);
    assert!(registers(4) <= 32);
    assert!((64..=96).contains(&registers(64)), "{}", registers(64));
}

#[test]
fn a_kernel_that_would_unroll_without_end_counts_as_written() {
    let mut body = String::from("float v = a[t];");
    for _ in 0..60 {
        body += "if (n < 0)\n#pragma unroll\nfor (int k = 0; k < 4000; k++) v = v * v + k;\n";
    }
    let counts = counts(&(body + "b[t] = v;"));
    assert!(!counts.is_optimised);
    assert_eq!(counts.sectors(Direction::Store), 4);
}
