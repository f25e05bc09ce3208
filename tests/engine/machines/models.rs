//! The timing models, on cases small enough to work out by hand.

use super::subject;
use crate::analysis::Rule;
use crate::figure::study::Subject;
use crate::machine::{Cost, Dim3};
use crate::scenario::Scenario;
use crate::timing::designs::{self, Design};
use crate::timing::latency::Timeline;
use crate::timing::regroup::{PassTally, Regrouping, Scheme};

fn kernel(body: &str, blocks: u32, threads: u32, cost: Cost) -> Subject {
    let mut scenario = Scenario::of_source(&format!(
        "__global__ void k(int* m) {{ int t = threadIdx.x; {body} }}"
    ));
    scenario.grid = Some(Dim3::linear(blocks));
    scenario.block = Some(Dim3::linear(threads));
    scenario.cost = Some(cost);
    scenario
        .args
        .insert("m".into(), serde_json::json!({"length": 4096}));
    subject(&scenario)
}

pub fn timings(subject: &Subject) -> [designs::Timing; 4] {
    Design::ALL.map(|design| {
        designs::time(
            design,
            &subject.sample,
            subject.analysis().unwrap(),
            Rule::Lifetime,
            0..0,
        )
    })
}

pub fn tallies(subject: &Subject) -> [PassTally; 4] {
    Regrouping::new(
        &subject.sample,
        subject.analysis().unwrap().by(Rule::Lifetime),
    )
    .tallies
}

#[test]
fn a_scalar_instruction_takes_one_cycle_and_one_operation() {
    // Two vector instructions, and three scalar ones with the exit.
    let timings = timings(&kernel(
        "int a = blockIdx.x + 1; t += a;",
        1,
        32,
        Cost::Instructions,
    ));
    assert_eq!(
        timings.each_ref().map(|timing| timing.cycles),
        [5 * 4, 2 * 4 + 3, 5 * 32, 2 * 32 + 3]
    );
    assert_eq!(timings[0].events, [5, 5 * 32, 7 * 32, 20 * 8]);
    assert_eq!(timings[1].events, [5, 2 * 32 + 3, 3 * 32 + 4, 11 * 9]);
    assert_eq!(timings[1].scalar_operations, 3);
    assert_eq!(
        timings[0].energy(),
        5.0 * 8.0 + 160.0 + 224.0 * 0.5 + 160.0 * 0.25
    );
}

#[test]
fn one_front_end_limits_a_temporal_machine_with_one_thread_a_warp() {
    let [spatial, _, temporal, _] = timings(&kernel(
        "if (t % 32 == 0) for (int i = 0; i < 10; i++) doWork(1);",
        1,
        256,
        Cost::Work,
    ));
    assert_eq!((spatial.cycles, temporal.cycles), (80 * 4, 80));
}

#[test]
fn warps_wait_at_a_barrier_and_blocks_for_room() {
    let cycles =
        |body: &str, blocks, threads| timings(&kernel(body, blocks, threads, Cost::Work))[2].cycles;
    let first = "if (t < 32) doWork(2);";
    let second = "if (t >= 32) doWork(2);";
    assert_eq!(cycles(&format!("{first} {second}"), 1, 64), 64 + 1);
    assert_eq!(
        cycles(&format!("{first} __syncthreads(); {second}"), 1, 64),
        2 * 64
    );
    assert_eq!(cycles("doWork(1);", 2, 1024), 2 * (4 * 32 + 7));
}

#[test]
fn regrouping_pairs_up_the_same_trip_of_each_warp() {
    // Warp 1 skips the first trip. In the other two, the warps have their gaps in different lanes.
    let body =
        "for (int k = 0; k < 3; k++) if ((t + t / 32) % 2 == 0 & (k > 0 | t < 32)) doWork(10);";
    let [plain, compaction, capri, micro] = tallies(&kernel(body, 1, 64, Cost::Work));
    assert_eq!((plain.work, plain.waits), (50, 0));
    assert_eq!((compaction.work, compaction.waits), (30, 6));
    // It did not pay in the first trip, so CAPRI misses the second.
    assert_eq!((capri.work, capri.waits), (40, 4));
    assert_eq!(
        (micro.work, micro.moves, micro.cycles(1, 4)),
        (30, 6, 30 + 6 + 24)
    );
}

#[test]
fn packing_keeps_every_thread_and_compaction_keeps_its_lane() {
    let masks = [0b0111, 0, 0b0101, 0b1100];
    for (scheme, warps) in [
        (Scheme::Plain, 3),
        (Scheme::Compaction, 3),
        (Scheme::MicroKernels, 2),
    ] {
        let packed = scheme.pack(&masks, 4);
        let mut found = [0; 4];
        for (column, thread) in packed.iter().flat_map(|warp| warp.iter().enumerate()) {
            let Some((home, lane)) = *thread else {
                continue;
            };
            found[home] += 1 << lane;
            assert!(column == lane || scheme == Scheme::MicroKernels);
        }
        assert_eq!((found, packed.len()), (masks, warps));
    }
}

#[test]
fn only_reads_of_global_memory_wait() {
    let subject = kernel(
        "__shared__ int s[32]; s[t] = 1; doWork(5); m[t] = s[t]; doWork(m[t] + 4);",
        1,
        32,
        Cost::Work,
    );
    let cycles = |warps| Timeline::new(&subject.sample, warps, 20).cycles;
    assert_eq!([1, 2, 5].map(cycles), [30, 35, 50]);
}

#[test]
fn an_access_costs_its_sectors_or_its_fullest_bank() {
    let cost = |body: &str| {
        let subject = kernel(
            &format!("__shared__ int s[2048]; {body};"),
            1,
            32,
            Cost::Instructions,
        );
        subject.sample.accesses.list[0].worst.cost()
    };
    let cases = [
        ("m[31 - t] = 1", (4, 4)),
        ("m[t + 1] = 1", (5, 4)),
        ("m[3] = 1", (1, 1)),
        ("if (t < 8) m[2 * t] = 1", (2, 1)),
        ("((char*)m)[t] = 1", (1, 1)),
        ("((double*)m)[t] = 1", (8, 8)),
        ("atomicAdd(m + 8 * t, 1)", (32, 4)),
        ("s[t / 2] = 1", (1, 1)),
        ("s[t % 2 * 32] = 1", (2, 1)),
        ("s[33 * t] = 1", (1, 1)),
        ("((char*)s)[t] = 1", (1, 1)),
        ("((double*)s)[t] = 1", (2, 2)),
    ];
    for (body, expected) in cases {
        assert_eq!(cost(body), expected, "{body}");
    }
    assert!(
        kernel("int own[4]; own[t % 4] = 1;", 1, 32, Cost::Instructions)
            .sample
            .accesses
            .list
            .is_empty()
    );
}

#[test]
fn a_long_run_is_cut_at_a_whole_block() {
    let sample = kernel(
        "for (int i = 0; i < 3000; i++) {}",
        100,
        32,
        Cost::Instructions,
    )
    .sample;
    assert!(sample.is_cut && sample.blocks.len() == 3);
    assert!(
        sample
            .warps()
            .all(|warp| warp.len() == sample.blocks[0].warps[0].len())
    );
    assert!(
        kernel(
            "for (long i = 1; i != 0; i++) {}",
            1,
            32,
            Cost::Instructions
        )
        .sample
        .is_cut
    );
}
