//! Faulty and correct kernels, from `tests/findings`.
//!
//! A case starts with `//// BLOCKS x THREADS: title`. A comment lists the kinds of finding on its
//! line, `valid` if they may be valid on a current GPU, and `barrier` if one belongs after it.
//! A title may end with `=> words` of the first finding's hint.

use super::{follow, hardware, moment, trace};
use crate::machine::{Dim3, Finding, Scheduler};
use crate::scenario::Scenario;
use crate::trace::{Goal, Recording};
use serde_json::json;
use std::collections::BTreeSet;
use std::rc::Rc;

/// Every buffer has 512 elements. Those of `in` are from 1 to 13, and the others zero.
pub(super) fn scenario(source: &str, blocks: u32, threads: u32) -> Scenario {
    let mut scenario = Scenario::of_source(source);
    let parameters = source
        .split_once("void k(")
        .unwrap()
        .1
        .split_once(')')
        .unwrap()
        .0;
    for name in parameters
        .split(',')
        .filter_map(|parameter| parameter.split_whitespace().last())
    {
        let value = match name {
            "in" => json!(Vec::from_iter((0..512).map(|i| i * 7 % 13 + 1))),
            "n" => json!(20),
            _ => json!({"length": 512}),
        };
        scenario.args.insert(name.into(), value);
    }
    scenario.grid = Some(Dim3::linear(blocks));
    scenario.block = Some(Dim3::linear(threads));
    scenario.shared_bytes = Some(256);
    scenario.step_limit = Some(50_000);
    scenario
}

fn findings(scenario: &Scenario) -> Vec<Finding> {
    Recording::new(Rc::new(scenario.prepare().unwrap()), None)
        .into_outcome()
        .journal
        .findings
}

/// Each with its first line.
pub(super) fn cases_of(file: &str) -> Vec<(String, Scenario)> {
    let path = format!("{}/tests/findings/{file}.cu", env!("CARGO_MANIFEST_DIR"));
    let mut cases = Vec::new();
    for case in std::fs::read_to_string(path)
        .unwrap()
        .split("//// ")
        .skip(1)
    {
        let (head, source) = case.split_once('\n').unwrap();
        let (blocks, threads) = head.split_once(':').unwrap().0.split_once(" x ").unwrap();
        let scenario = scenario(source, blocks.parse().unwrap(), threads.parse().unwrap());
        cases.push((head.into(), scenario));
    }
    cases
}

pub(super) fn check(file: &str, at_least: usize, scheduler: Scheduler) {
    let cases = cases_of(file);
    let mut failures = String::new();
    assert!(cases.len() >= at_least);
    for (head, mut scenario) in cases {
        scenario.scheduler = Some(scheduler);
        let mut expected = BTreeSet::new();
        for (number, line) in (1..).zip(scenario.source().lines()) {
            let words = line
                .split_once("// ")
                .into_iter()
                .flat_map(|(_, comment)| comment.split(", "));
            expected.extend(words.map(|word| (number, word.to_string())));
        }
        let all = findings(&scenario);
        let mut found = BTreeSet::new();
        for (index, finding) in all.iter().enumerate() {
            assert!(
                all[..index]
                    .iter()
                    .all(|other| (other.kind, &other.lines) != (finding.kind, &finding.lines)),
                "{head}"
            );
            let lines = finding
                .accesses
                .iter()
                .map(|access| access.line)
                .chain([finding.lines[0]]);
            found.extend(lines.map(|line| (line.number, finding.kind.name())));
            found.extend(
                finding
                    .may_be_valid
                    .then(|| (finding.lines[0].number, "valid".into())),
            );
            found.extend(
                finding
                    .barrier_after
                    .map(|line| (line.number, "barrier".into())),
            );
            assert_eq!(
                finding.hint.contains("may be valid on a current GPU"),
                finding.may_be_valid,
                "{head}"
            );
        }
        let hint = all.first().map_or("", |finding| &finding.hint);
        if head
            .split_once(" => ")
            .is_some_and(|(_, words)| !hint.contains(words))
        {
            failures += &format!("\n{head}\n  the hint is: {hint}\n");
        }
        if found != expected {
            failures += &format!("\n{head}\n  expected {expected:?}\n  found    {found:?}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn races() {
    check("race", 45, Scheduler::Stack);
}

#[test]
fn locks_tickets_and_flags() {
    check("handover", 40, Scheduler::Auto);
}

/// It has more cells and more releases than the limits of `Handovers`.
#[test]
#[ignore = "takes some seconds"]
fn locks_are_judged_past_what_is_remembered() {
    let races = |take: &str| {
        let source = format!(
            "__device__ int flags[1 << 19];
            __global__ void k(int* lock, int* out) {{
                if (blockIdx.x < 299999) while (atomicCAS(lock, 0, 1) != 0) {{}} else {take};
                out[blockIdx.x == 0 || blockIdx.x == 299999] += 1;
                __threadfence();
                atomicExch(&flags[blockIdx.x], 1);
                atomicExch(lock, 0);
            }}"
        );
        let mut many = scenario(&source, 300_000, 1);
        many.step_limit = None;
        findings(&many).len()
    };
    assert_eq!(races("while (atomicCAS(lock, 0, 1) != 0) {}"), 0);
    assert_eq!(races("atomicCAS(lock, 0, 1)"), 1);
}

#[test]
fn thousands_of_lines_each_keep_their_finding() {
    let lines = "if (t < 5) __syncthreads();\nout[600] = 1;\n".repeat(1000);
    let source = format!("__global__ void k(int* out) {{\nint t = threadIdx.x;\n{lines}}}");
    let all = findings(&scenario(&source, 2, 8));
    let overruns = all.iter().filter(|it| it.kind.name() == "out_of_bounds");
    let counts = Vec::from_iter(overruns.map(|it| (it.lines[0].number, it.count)));
    assert_eq!(counts, Vec::from_iter((2..1002).map(|i| (2 * i, 16))));
}

#[test]
fn values_that_were_never_set() {
    check("uninitialized", 25, Scheduler::Stack);
}

#[test]
fn barriers_masks_and_locks() {
    check("synchronization", 29, Scheduler::Stack);
}

#[test]
fn bad_addresses_and_values() {
    check("values", 9, Scheduler::Stack);
}

#[test]
fn well_known_kernels_have_none() {
    check("correct", 13, Scheduler::Stack);
}

#[test]
fn launches_are_ordered() {
    let source = "__global__ void k(int* out, int n) { out[(threadIdx.x + n) % 32] += 1; }";
    let launch = |n: u32| json!({"block": 32, "args": {"n": n}});
    let text = json!({"version": 1, "source": source, "args": {"out": {"length": 32}}, "launches": [launch(0), launch(1)]});
    assert_eq!(
        findings(&Scenario::from_json(&text.to_string()).unwrap().0),
        []
    );
}

#[test]
fn narrow_warps_race_and_synchronize_alike() {
    let with = |barrier: &str, other: u32| {
        let source = format!(
            "__global__ void k(int* out) {{ out[threadIdx.x] = 1; {barrier}; out[64 + threadIdx.x] = out[threadIdx.x ^ {other}]; }}"
        );
        let mut narrow = scenario(&source, 1, 64);
        narrow.warp_size = Some(4);
        findings(&narrow).len()
    };
    assert_eq!(
        [
            with("", 3),
            with("__syncwarp()", 3),
            with("__syncwarp()", 4),
            with("__syncthreads()", 4)
        ],
        [1, 0, 1, 0]
    );
}

#[test]
fn each_access_of_a_race_leads_to_its_step() {
    let source = "__global__ void k(int* out) {\nint i = blockIdx.x * 64 + threadIdx.x;\nout[i] = 1;\nif (i == 100) out[200] = out[40];\n}";
    let scenario = scenario(source, 2, 64);
    let [finding] = &findings(&scenario)[..] else {
        panic!("one race is expected")
    };
    let sides = Vec::from_iter(
        finding
            .accesses
            .iter()
            .map(|access| (access.warp.block, access.warp.warp, access.lane)),
    );
    assert_eq!(
        (sides, &finding.lines[..], finding.count),
        (vec![(0, 1, 8), (1, 1, 4)], &[3.into(), 4.into()][..], 1)
    );
    for access in &finding.accesses {
        let run = follow(&scenario, access.warp, Goal::Tick(access.tick));
        let touches = moment(&run, run.goal_step).touches();
        let touch = touches
            .iter()
            .find(|touch| touch.lane == access.lane as usize)
            .unwrap();
        assert_eq!(run.job().describe_pointer(touch.address), "out[40]");
    }
}

#[test]
fn every_fault_says_who_what_and_how_to_mend_it() {
    let folder = std::fs::read_dir(format!(
        "{}/tests/hardware/faults",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    let names = BTreeSet::from_iter(folder.map(|entry| {
        entry
            .unwrap()
            .path()
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap()
            .to_owned()
    }));
    let mut text = String::new();
    for name in names {
        let mut scenario = hardware(&format!("faults/{name}"));
        scenario.step_limit = Some(1000);
        for found in findings(&scenario) {
            text += &format!(
                "{name}, lines {:?}, {} times\n  {}\n  {}\n",
                Vec::from_iter(found.lines.iter().map(|line| line.number)),
                found.count,
                found.message,
                found.hint
            );
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn an_element_is_named_by_each_of_its_indices() {
    for (body, said) in [
        (
            "__shared__ float tile[16][16]; tile[3][4] = threadIdx.x;",
            "writes `tile[3][4]`",
        ),
        (
            "int cube[2][3][4]; out[0] = cube[1][2][3];",
            "`cube[1][2][3]` was never set",
        ),
        (
            "__shared__ int s[4][5]; s[4][1] = 0;",
            "`s[4][1]`, but `s` has 4 × 5 elements",
        ),
        (
            "extern __shared__ int rows[][8]; rows[8][2] = 0;",
            "`rows[8][2]`, but `rows` has 8 × 8 elements",
        ),
        (
            "__shared__ float2 points[4]; points[4].y = 0;",
            "`points[4].y`, but `points` has 4 elements",
        ),
        (
            "int* pointers[2]; out[0] = pointers[1] != 0;",
            "`pointers[1]` was never set",
        ),
        ("m[2][3] = threadIdx.x;", "writes `m[2][3]`"),
    ] {
        let source =
            format!("typedef int Row[4]; __global__ void k(int* out, Row* m) {{ {body} }}");
        let found = findings(&scenario(&source, 1, 2));
        assert!(found[0].message.contains(said), "{}", found[0].message);
    }
}

#[test]
fn a_mark_on_the_scrubber_is_at_the_step_that_a_jump_goes_to() {
    let scenario = hardware("faults/trusts_lockstep");
    let places = trace(&scenario).places();
    assert_eq!(places.len(), 2);
    for place in places {
        assert_eq!(
            follow(&scenario, place.warp, Goal::Tick(place.tick)).goal_step,
            place.step
        );
    }
}
