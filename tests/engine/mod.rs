//! Tests that need the engine's insides. Those that drive the command or the page are in `tests/`.

mod branches;
mod buffers;
mod bugs;
mod data;
mod errors;
mod figures;
mod findings;
mod independent;
mod instructions;
mod intake;
mod launches;
mod lectures;
mod lesson_files;
mod lessons;
mod links;
mod machines;
mod memory_and_speed;
mod page;
mod phases;
mod races;
mod robustness;
mod scales;
mod scan_pictures;
mod scans;
mod scheduling;
mod seeking;
mod steps;
mod time;

use crate::lessons::Visit;
use crate::machine::WarpId;
use crate::scenario::Scenario;
use crate::trace::{Goal, Moment, Recording, Trace};
use std::rc::Rc;

fn follow(scenario: &Scenario, warp: WarpId, goal: Goal) -> Rc<Trace> {
    let job = scenario
        .propose(false)
        .and_then(|proposal| proposal.scenario.job(proposal.program))
        .unwrap();
    Rc::new(
        Recording::new(Rc::new(job), Some((warp, goal)))
            .into_trace()
            .unwrap(),
    )
}

fn trace(scenario: &Scenario) -> Rc<Trace> {
    follow(scenario, WarpId::default(), Goal::Start)
}

fn moment(trace: &Rc<Trace>, step: u64) -> Moment {
    trace.seek(step, None).finish()
}

fn visit(id: &str, page: usize, knobs: &[(&str, &str)]) -> Visit {
    let start = Visit::at(crate::lessons::find(id).unwrap(), page - 1).unwrap();
    knobs.iter().fold(start, |visit, (knob, value)| {
        visit.turn(knob, value).unwrap()
    })
}

fn lesson(id: &str, knobs: &[(&str, &str)]) -> Rc<Trace> {
    trace(&visit(id, 1, knobs).scenario().unwrap())
}

/// Cycles, busy slots and idle slots, over all warps.
fn slots(trace: &Trace) -> (u64, u64, u64) {
    let totals = trace.outcome.totals;
    (
        totals.cycles,
        totals.busy_slots,
        totals.idle_slots(trace.job().warp_size),
    )
}

fn buffer(trace: &Trace, name: &str) -> Vec<i64> {
    let region = trace.job().region_named(name).unwrap();
    let ty = trace.job().region(region).unwrap().element;
    trace
        .outcome
        .memory
        .elements(region, ty)
        .map(|bits| ty.integer(bits) as i64)
        .collect()
}

/// A scenario of `tests/hardware`, such as `core/votes`.
fn hardware(name: &str) -> Scenario {
    let read = |ending: &str| {
        std::fs::read_to_string(format!(
            "{}/tests/hardware/{name}.{ending}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    };
    let mut scenario = Scenario::from_json(&read("json")).unwrap().0;
    scenario.source = Some(read("cu"));
    scenario
}

/// The same cases on every run, so that a failure in CI can be repeated.
fn cases(count: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2026);
    proptest::test_runner::Config {
        cases: count,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
