//! The search for races, held to a plain comparison of every access with every other.

use super::{cases, findings};
use crate::machine::FindingKind;
use crate::trace::Recording;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use serde_json::json;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const THREADS: i64 = 80;
const FIRST_LINE: usize = 3;

/// Which element a thread takes. The middle is near the end of a page, for each size.
#[derive(Clone, Copy, Debug)]
struct Pattern {
    step: i64,
    width: i64,
    pitch: i64,
    per_block: i64,
    bytes: i64,
}

#[derive(Clone, Copy, Debug)]
struct Statement {
    pattern: Pattern,
    shift: i64,
    writes: bool,
    threads: (i64, i64),
    trips: i64,
    follows_barrier: bool,
}

impl Statement {
    fn middle(&self) -> i64 {
        8192 / self.pattern.bytes - 20 + self.shift
    }

    fn element(&self, block: i64, thread: i64) -> i64 {
        let pattern = self.pattern;
        let within = thread % pattern.width * pattern.step + thread / pattern.width * pattern.pitch;
        self.middle() + within + block * pattern.per_block
    }

    /// No two writes give a pair of bytes the same value, since that would be let through.
    fn code(&self, number: usize) -> String {
        let Pattern {
            step,
            width,
            pitch,
            per_block,
            bytes,
        } = self.pattern;
        let ty = ["short", "int", "long long"][bytes.ilog2() as usize - 1];
        let index = format!("t % {width} * {step} + t / {width} * {pitch} + b * {per_block}");
        let cell = format!("(({ty}*)p)[{} + {index}]", self.middle());
        let access = if self.writes {
            format!("{cell} = ({number} * 256 + b * 128 + t + 1) * 0x1000100010001ll")
        } else {
            format!("v = {cell}")
        };
        let barrier = ["", "__syncthreads();"][usize::from(self.follows_barrier)];
        let (from, to) = self.threads;
        let trips = self.trips;
        format!(
            "{barrier} if (t >= {from} && t < {to}) for (int n = 0; n < {trips}; n++) {access};"
        )
    }
}

fn pattern() -> impl Strategy<Value = Pattern> {
    let steps = select(vec![1, 1, 1, -1, 2, 3, -2, 0]);
    let rows = select(vec![(128, 0), (128, 0), (16, 50), (8, 24), (2, 7), (16, 0)]);
    let blocks = select(vec![400, 400, 400, 1]);
    (steps, rows, blocks, select(vec![2, 4, 4, 8])).prop_map(
        |(step, (width, pitch), per_block, bytes)| Pattern {
            step,
            width,
            pitch,
            per_block,
            bytes,
        },
    )
}

/// Most share one pattern, so that many kernels are clean, and many only just race.
fn statements() -> impl Strategy<Value = Vec<Statement>> {
    pattern().prop_flat_map(|usual| {
        let statement = (
            prop_oneof![6 => Just(usual), 1 => pattern()],
            select(vec![0, 0, 0, 0, 1, -1, 32, 79]),
            any::<bool>(),
            select(vec![(0, 80), (0, 80), (0, 32), (5, 40), (79, 80), (0, 1)]),
            1..3i64,
            prop::bool::weighted(0.3),
        );
        let statement = statement.prop_map(
            |(pattern, shift, writes, threads, trips, follows_barrier)| Statement {
                pattern,
                shift,
                writes,
                threads,
                trips,
                follows_barrier,
            },
        );
        prop::collection::vec(statement, 1..6)
    })
}

/// The pairs of lines that race.
fn races(statements: &[Statement], is_shared: bool) -> BTreeSet<[usize; 2]> {
    let mut visits = BTreeMap::<_, Vec<_>>::new();
    let mut races = BTreeSet::new();
    let mut phase = 0;
    for (line, statement) in (FIRST_LINE..).zip(statements) {
        phase += u32::from(statement.follows_barrier);
        let bytes = statement.pattern.bytes;
        for block in 0..2 {
            for thread in statement.threads.0..statement.threads.1 {
                let start = statement.element(block, thread) * bytes;
                for byte in (start..start + bytes).step_by(2) {
                    let copy = if is_shared { block } else { 0 };
                    let earlier = visits.entry((copy, byte)).or_default();
                    for &(its_line, writes, its_block, its_thread, its_phase) in earlier.iter() {
                        let is_ordered =
                            its_block == block && (its_thread == thread || its_phase != phase);
                        if (writes || statement.writes) && !is_ordered {
                            races.insert([its_line, line]);
                        }
                    }
                    earlier.push((line, statement.writes, block, thread, phase));
                }
            }
        }
    }
    races
}

fn reported(statements: &[Statement], is_shared: bool) -> BTreeSet<[usize; 2]> {
    let lines = Vec::from_iter((0..).zip(statements).map(|(number, it)| it.code(number)));
    let memory = if is_shared { "tile" } else { "out" };
    let source = format!(
        "__global__ void k(long long* out) {{ __shared__ long long tile[2048];
        long long v, *p = {memory}; int t = threadIdx.x, b = blockIdx.x;\n{}}}",
        lines.join("\n")
    );
    let mut scenario = findings::scenario(&source, 2, THREADS as u32);
    scenario.args.insert("out".into(), json!({"length": 2048}));
    let outcome = Recording::new(Rc::new(scenario.prepare().unwrap()), None).into_outcome();
    let mut pairs = BTreeSet::new();
    for finding in outcome.journal.findings {
        assert_eq!(finding.kind, FindingKind::Race, "{source}");
        let mut pair = [0, 1].map(|side| finding.accesses[side].line.number as usize);
        pair.sort();
        pairs.insert(pair);
    }
    pairs
}

#[test]
fn a_kernel_is_clean_only_if_no_two_accesses_race_and_no_race_is_made_up() {
    let clean = Cell::new(0);
    let kernels = (statements(), any::<bool>());
    let outcome = TestRunner::new(cases(400)).run(&kernels, |(statements, is_shared)| {
        let real = races(&statements, is_shared);
        let found = reported(&statements, is_shared);
        prop_assert!(found.is_subset(&real), "{found:?} against {real:?}");
        prop_assert_eq!(found.is_empty(), real.is_empty(), "{:?}", real);
        clean.set(clean.get() + u32::from(real.is_empty()));
        Ok(())
    });
    outcome.unwrap();
    assert!((100..300).contains(&clean.get()), "{} clean", clean.get());
}

/// Each thread reads a whole tile so often that its sweeps are spread into cells.
#[test]
fn a_race_is_found_after_any_number_of_reads() {
    for (memory, trips) in [("out", 3), ("out", 400), ("tile", 3), ("tile", 3000)] {
        let source = format!(
            "__global__ void k(int* out) {{ __shared__ int tile[512]; int v, *p = {memory};
                if (threadIdx.x == 40) v = p[511];
                for (int n = 0; n < {trips}; n++) v = p[n % 400 + threadIdx.x];
                if (threadIdx.x == 63) p[511] = 1;
            }}"
        );
        let mut scenario = findings::scenario(&source, 1, 64);
        scenario.step_limit = None;
        let outcome = Recording::new(Rc::new(scenario.prepare().unwrap()), None).into_outcome();
        let lines = Vec::from_iter(outcome.journal.findings.iter().map(|it| &it.lines));
        assert_eq!(lines, [&[2, 4]], "{memory} {trips}");
    }
}
