//! Advice must name the right line, save what it promises, and leave good kernels alone.

use crate::command::{file, warpscope};
use crate::{assert_has, launch, number, scenario};
use serde_json::{Value, json};

const LENGTH: u32 = 1 << 19;
const EACH: [u32; 2] = [LENGTH / 256, 256];

fn all_advice(launch: &Value) -> impl Iterator<Item = &Value> {
    launch["advice"].as_array().unwrap().iter()
}

/// Without the remarks.
fn mends(launch: &Value) -> Vec<&Value> {
    let saves = |advice: &&Value| advice["saves_nanoseconds"] != 0;
    all_advice(launch).filter(saves).collect()
}

fn kinds(launch: &Value) -> Vec<&str> {
    let kinds = all_advice(launch).map(|advice| advice["kind"].as_str());
    kinds.flatten().collect()
}

/// The one piece of advice on `faulty` promises about what `mended` gains. Gives its text.
#[track_caller]
fn check(faulty: Value, mended: Value, kind: &str, line: u32) -> String {
    let faulty = launch(&faulty);
    let mended = launch(&mended);
    let [advice] = mends(&faulty)[..] else {
        panic!("not one piece of advice: {faulty:#}");
    };
    assert_eq!(
        [&advice["kind"], &advice["line"]],
        [&json!(kind), &json!(line)]
    );
    let gained = number(&faulty["nanoseconds"]) - number(&mended["nanoseconds"]);
    let kept = gained / number(&advice["saves_nanoseconds"]);
    assert!(
        (0.7..1.5).contains(&kept),
        "{gained} ns were gained: {advice:#}"
    );
    assert!(mends(&mended).is_empty(), "{mended:#}");
    let text = advice["message"].as_str().unwrap();
    assert_has(
        text,
        &[
            &format!("line {line}"),
            "would save an estimated",
            "on an H200",
        ],
    );
    text.into()
}

#[test]
fn a_stride() {
    let text = check(
        scenario(
            "float v = in[i];\nout[i % 512 * 1024 + i / 512] = v;",
            EACH,
            LENGTH,
        ),
        scenario("out[i] = in[i];", EACH, LENGTH),
        "stride",
        4,
    );
    assert_has(
        &text,
        &["32 sectors a warp where 4 would do", "4,096 bytes apart"],
    );
}

#[test]
fn numbers_without_their_f() {
    let polynomial = |ending: &str| {
        let body = format!(
            "float v = in[i] * 1e-6f;\nfor (int k = 0; k < 32; k++)\n\
             v = v * 0.25{ending} + 0.1{ending};\nout[i] = v;"
        );
        scenario(&body, [528, 256], 528 * 256)
    };
    check(polynomial(""), polynomial("f"), "double_precision", 5);
    let [slow, fast] = ["", "f"].map(|it| file(&format!("{it}p.json"), polynomial(it).to_string()));
    assert_has(
        &warpscope(&["compare", &slow, &fast]).out,
        &["issues 0 warp instructions for double precision, not 405,504"],
    );
}

#[test]
fn doubles_that_are_meant_set_the_pace_and_are_no_fault() {
    let body = "double v = i;\nfor (int k = 0; k < 64; k++) v = v * 0.25 + 0.1;\nout[i] = v;";
    let mut meant = scenario(body, [160, 256], 160 * 256);
    meant["gpu"] = json!("t4");
    let launch = launch(&meant);
    assert_has(
        &launch["sentence"].to_string(),
        &["double precision sets the pace"],
    );
    assert!(mends(&launch).is_empty(), "{launch:#}");
}

#[test]
fn a_bank_conflict() {
    let walk = |width: u32| {
        let body = format!(
            "__shared__ float s[32][{width}]; int t = threadIdx.x; float sum = 0;
            for (int k = t / 32; k < 32; k += 8) s[k][t % 32] = in[k * 32 + t % 32];
            __syncthreads();
            for (int k = 0; k < 32; k++) sum += s[t % 32][k];
            out[i] = sum;"
        );
        scenario(&body, [264, 256], LENGTH)
    };
    let text = check(walk(32), walk(33), "bank_conflict", 6);
    assert_has(&text, &["32 turns at the banks where 1 would do"]);
}

#[test]
fn a_hot_atomic_in_global_and_in_shared_memory() {
    let by_warp = "float v = in[i];
        for (int gap = 16; gap > 0; gap /= 2) v += __shfl_down_sync(~0u, v, gap);
        if (i % 32 == 0) atomicAdd(out + blockIdx.x * 32, v);";
    let text = check(
        scenario("atomicAdd(out, in[i]);", [256, 256], LENGTH),
        scenario(by_warp, [256, 256], LENGTH),
        "hot_atomic",
        3,
    );
    assert_has(&text, &["65,536 atomics"]);

    let in_shared = |index: &str| {
        let body = format!(
            "__shared__ int s[256]; int t = threadIdx.x; s[t] = 0; __syncthreads();
            for (int k = 0; k < 32; k++) atomicMax(&s[{index}], t * k);
            __syncthreads(); out[i] = s[t];"
        );
        scenario(&body, [264, 256], LENGTH)
    };
    check(in_shared("t / 8"), in_shared("t"), "hot_atomic", 4);
}

#[test]
fn too_few_blocks() {
    let body = format!("for (; i < {LENGTH}; i += gridDim.x * blockDim.x)\nout[i] = in[i];");
    let text = check(
        scenario(&body, [2, 256], LENGTH),
        scenario(&body, [1056, 256], LENGTH),
        "few_blocks",
        4,
    );
    assert_has(&text, &["130 of its 132 multiprocessors", "1,024 elements"]);
}

#[test]
fn more_blocks_are_tried_with_the_atomics_that_they_add() {
    let closing_with = |last: &str| {
        let body = format!(
            "float v = 0;
            #pragma unroll 1
            for (; i < {LENGTH}; i += gridDim.x * blockDim.x) v += in[i];
            if (threadIdx.x % 16 == 0) {last};"
        );
        launch(&scenario(&body, [128, 256], 2 * LENGTH))
    };
    assert!(kinds(&closing_with("out[i] = v")).contains(&"few_blocks"));
    assert!(!kinds(&closing_with("atomicAdd(out, v)")).contains(&"few_blocks"));
}

#[test]
fn a_tiny_block() {
    for threads in [8, 32] {
        check(
            scenario("out[i] = in[i];", [LENGTH / threads, threads], LENGTH),
            scenario("out[i] = in[i];", EACH, LENGTH),
            "tiny_block",
            1,
        );
    }
}

#[test]
fn a_long_divergent_branch_and_an_uneven_loop() {
    let either = |choice: &str| {
        let body = format!(
            "float v = in[i];
            if ({choice} % 2) for (int k = 0; k < 48; k++) v = sinf(v);
            else for (int k = 0; k < 48; k++) v = cosf(v);
            out[i] = v;"
        );
        scenario(&body, [264, 256], LENGTH)
    };
    let text = check(either("i"), either("i / 32"), "divergent_branch", 4);
    assert_has(&text, &["100% of the time", "16 of 32 lanes"]);

    let rounds = |choice: &str| {
        let body = format!(
            "float v = in[i]; int rounds = {choice} % 2 * 96 + 1;
            for (int k = 0; k < rounds; k++) v = sinf(v);
            out[i] = v;"
        );
        scenario(&body, [264, 256], LENGTH)
    };
    let uneven = launch(&rounds("i"));
    assert_eq!(mends(&uneven)[0]["kind"], "divergent_branch");
    assert!(mends(&launch(&rounds("i / 32"))).is_empty());
}

#[test]
fn a_short_choice_costs_nothing_and_a_small_launch_is_called_so() {
    let choice = launch(&scenario("out[i] = i % 2 ? 1.0f : 2.0f;", EACH, LENGTH));
    assert_eq!(kinds(&choice), ["short_branch"]);
    let text = choice["advice"][0]["message"].as_str().unwrap();
    assert_has(text, &["line 3", "`?:`", "costs nothing"]);

    // Its stride would save next to nothing, and it has no work for more threads.
    let small = launch(&scenario("out[i] = in[i * 8];", [2, 64], 1024));
    assert_eq!(kinds(&small), ["small_launch"]);
    let serial = "float v = in[i]; for (int k = 0; k < 9000; k++) v = v * v + 1; out[i] = v;";
    assert_eq!(
        kinds(&launch(&scenario(serial, [1, 32], 32))),
        ["small_launch"]
    );
}

#[test]
fn the_sentence_names_constant_memory_and_an_uneven_grid() {
    let mut table = scenario(
        "for (int k = 0; k < 8; k++) out[i] += c[(i + k) % 32];",
        [528, 256],
        LENGTH,
    );
    table["source"] = json!(format!(
        "__constant__ float c[32]; {}",
        table["source"].as_str().unwrap()
    ));
    let lopsided = "float v = in[i];
        for (int k = 0; k < (blockIdx.x ? 1 : 2000); k++) v = v * v + 1;
        out[i] = v;";
    for (scenario, told) in [
        (table, "constant memory sets the pace"),
        (
            scenario(lopsided, [132, 128], LENGTH),
            "the busiest block has",
        ),
    ] {
        assert_has(&launch(&scenario)["sentence"].to_string(), &[told]);
    }
}

#[test]
fn an_offset_a_broadcast_and_a_guard_are_no_faults() {
    for body in [
        "out[i + 1] = in[i + 1];",
        "out[i] = in[i / 32];",
        "if (i < 500001) out[i] = in[i];",
    ] {
        let launch = launch(&scenario(body, EACH, LENGTH + 1));
        assert!(kinds(&launch).is_empty(), "{body}: {launch:#}");
    }
}

/// A member of `tests/hardware/speed`, as a scenario with its `measured` figures.
fn member(name: &str) -> Value {
    let (family, kernel) = name.split_once('/').unwrap();
    let read = |ending| std::fs::read_to_string(format!("tests/hardware/speed/{family}.{ending}"));
    let family: Value = serde_json::from_str(&read("json").unwrap()).unwrap();
    let mut scenario = family["kernels"][kernel].clone();
    scenario["version"] = json!(1);
    scenario["source"] = json!(read("cu").unwrap());
    scenario["kernel"] = json!(kernel);
    scenario["args"] = family["args"].clone();
    scenario
}

const GOOD: [&str; 13] = [
    "banks/floats",
    "banks/every_third",
    "banks/doubles",
    "banks/fours",
    "copy/in_order",
    "copy/four_at_once",
    "histogram/in_shared",
    "long_branch/by_warp",
    "product/tiled",
    "short_branch/by_choice",
    "short_branch/by_arithmetic",
    "sum/eight_each_then_shuffles",
    "transpose/padded",
];

/// With one in `part` of their blocks.
fn check_good_members(part: u64) {
    for name in GOOD {
        let mut scenario = member(name);
        // Its blocks loop over all the data, so it would really have too few.
        if name != "histogram/in_shared" {
            scenario["grid"][0] = json!(scenario["grid"][0].as_u64().unwrap() / part);
        }
        let launch = launch(&scenario);
        assert!(mends(&launch).is_empty(), "{name}: {launch:#}");
    }
}

#[test]
fn the_good_members_of_the_measured_families_get_none() {
    check_good_members(4);
}

#[test]
#[ignore = "runs the families at their full size"]
fn each_saving_is_within_a_factor_of_two_of_what_an_h200_saved() {
    check_good_members(1);
    for (faulty, mended, kind) in [
        ("banks/every_second", "banks/floats", "bank_conflict"),
        ("banks/one_bank", "banks/floats", "bank_conflict"),
        ("copy/a_run_each", "copy/in_order", "stride"),
        ("copy/scattered", "copy/in_order", "stride"),
        ("copy/in_tiny_blocks", "copy/in_order", "tiny_block"),
        ("copy/one_block", "copy/in_order", "few_blocks"),
        (
            "functions/with_double_literals",
            "functions/polynomial",
            "double_precision",
        ),
        ("histogram/in_global", "histogram/in_shared", "hot_atomic"),
        (
            "long_branch/by_lane",
            "long_branch/by_warp",
            "divergent_branch",
        ),
        (
            "product/lanes_down_a_column",
            "product/lanes_along_a_row",
            "stride",
        ),
        (
            "sum/one_atomic_each",
            "sum/eight_each_then_shuffles",
            "hot_atomic",
        ),
        ("transpose/naive", "transpose/padded", "stride"),
        ("transpose/tiled", "transpose/padded", "bank_conflict"),
    ] {
        let measured = |name| number(&member(name)["measured"]["nanoseconds"]);
        let saved = measured(faulty) - measured(mended);
        let launch = launch(&member(faulty));
        let advice = &launch["advice"][0];
        let promised = number(&advice["saves_nanoseconds"]);
        println!(
            "| {faulty} | {kind} | {:.1} | {:.1} |",
            promised / 1e3,
            saved / 1e3
        );
        assert_eq!(advice["kind"], kind, "{faulty}");
        assert!((0.5..2.0).contains(&(promised / saved)), "{faulty}");
    }
}
