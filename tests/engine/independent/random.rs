//! Random kernels without races give the same buffers under both schedulers.

use super::run;
use crate::machine::{Action, Journal, Machine, Scheduler};
use crate::scenario::Scenario;
use crate::tests::{cases, findings};
use crate::trace::Outcome;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use std::cell::Cell;
use std::rc::Rc;

/// `dawdle` is harmless, but looks like a spin, so that its lanes give way.
const PRELUDE: &str = "
__device__ unsigned dawdle(volatile int* zero, unsigned v) {
    for (int n = v % 5; n > 0; n--) v += *zero + 1;
    return v;
}
__device__ unsigned dive(volatile int* zero, unsigned v, int depth) {
    unsigned kept[2] = {v * 3, v / 5}, more = v ^ depth;
    if (depth == 0) return dawdle(zero, v);
    if (v % 3 == 0) v = dive(zero, v + 7, depth - 1);
    return dive(zero, dawdle(zero, v) >> 1, depth - 1) + kept[v % 2] + more;
}";

/// One that any lanes may run.
fn statement() -> impl Strategy<Value = String> {
    let test = (0..20u32, 1..4u32).prop_map(|(shift, mask)| format!("(v >> {shift} & {mask})"));
    let simple = prop::sample::select(vec![
        "v = v * 1664525u + 1013904223u;",
        "out[t] += v;",
        "atomicAdd(&out[500 + v % 4], v);",
        "v = dawdle(zero, v);",
        "v ^= dive(zero, v, v % 3);",
    ]);
    simple
        .prop_map(String::from)
        .prop_recursive(3, 12, 2, move |inner| {
            let block =
                || prop::collection::vec(inner.clone(), 1..3).prop_map(|all| all.join("\n"));
            let leave = prop::sample::select(vec!["break", "continue"]);
            prop_oneof![
                (test.clone(), block(), block())
                    .prop_map(|(test, a, b)| format!("if ({test}) {{\n{a}\n}} else {{\n{b}\n}}")),
                (test.clone(), block(), leave).prop_map(|(test, body, leave)| format!(
                    "for (int k = v & 3; k > 0; k--) {{\nif (!{test}) {leave};\n{body}\n}}"
                )),
                (block(), block()).prop_map(|(a, b)| format!(
                    "switch (v % 4) {{\ncase 0: {a}\ncase 1: {b}\nbreak;\ncase 2: v++;\n}}"
                )),
            ]
        })
}

/// Such a statement, and then one in which lanes work together.
fn stage() -> impl Strategy<Value = String> {
    let together = prop::sample::select(vec![
        "",
        "v += __shfl_xor_sync(~0u, v, 5);",
        "v += __ballot_sync(~0u, v & 8) + __reduce_add_sync(0xffu << (t & 24), v);",
        "s[t] = v; __syncwarp(); v += s[t ^ 3]; __syncwarp();",
        "s[t] = v; v += __syncthreads_count(v & 1); v += s[63 - t]; __syncthreads();",
        "{ bool odd = v & 1; unsigned m = __ballot_sync(~0u, odd);
           if (odd) { v = dawdle(zero, v); v += __match_any_sync(m, v % 3); } }",
    ]);
    (statement(), together).prop_map(|(apart, together)| format!("{apart}\n{together}\n"))
}

fn buffer(outcome: &Outcome) -> Vec<u64> {
    let region = outcome.job.region_named("out").unwrap();
    let ty = outcome.job.region(region).unwrap().element;
    outcome.memory.elements(region, ty).collect()
}

fn opens_a_convergence_barrier(scenario: &Scenario) -> bool {
    let mut job = scenario.prepare().unwrap();
    job.scheduler = Scheduler::Independent;
    let mut machine = Machine::new(Rc::new(job));
    let mut journal = Journal::muted();
    std::iter::from_fn(|| machine.tick(&mut journal)).any(|tick| tick.action == Action::Release)
}

#[test]
fn kernels_without_races_give_the_same_buffers() {
    const KERNELS: u32 = 120;
    let parted = Cell::new(0);
    let check = |stages: Vec<String>| {
        let source = format!(
            "{PRELUDE}\n__global__ void k(int* zero, unsigned* out) {{\n\
             __shared__ unsigned s[64];\n\
             unsigned t = threadIdx.x, v = t * 2654435761u + 1;\n\
             for (int round = 0; round < 2; round++) {{\n{}}}\n\
             if (v % 7 == 0) return;\nout[t] ^= dawdle(zero, v);\n}}",
            stages.concat()
        );
        let mut scenario = findings::scenario(&source, 1, 64);
        scenario.step_limit = None;
        let on_stack = run(&scenario, Scheduler::Stack);
        let apart = run(&scenario, Scheduler::Independent);
        prop_assert_eq!(&on_stack.journal.findings, &[]);
        prop_assert_eq!(&apart.journal.findings, &[]);
        prop_assert_eq!(buffer(&apart), buffer(&on_stack));
        parted.set(parted.get() + u32::from(opens_a_convergence_barrier(&scenario)));
        Ok(())
    };
    let kernels = prop::collection::vec(stage(), 1..4);
    TestRunner::new(cases(KERNELS))
        .run(&kernels, check)
        .unwrap();
    assert!(
        parted.get() > KERNELS / 2,
        "only {} were scheduled apart",
        parted.get()
    );
}
