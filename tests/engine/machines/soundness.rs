//! Whatever is called scalar is the same in all active lanes, and can be stored once for the warp.

use super::{analysis, job, random};
use crate::analysis::Analysis;
use crate::analysis::{Liveness, Rule};
use crate::ir::{Op, lanes_of};
use crate::lessons::Visit;
use crate::machine::{Job, Journal, Machine};
use crate::scenario::{Scenario, report};
use crate::tests::hardware;
use crate::timing::rerun;
use crate::trace::Recording;
use std::rc::Rc;

/// A run is compared value by value for this many ticks, and then by its results.
const TICKS: u64 = 30_000;

fn assert_scalars_agree(job: &Rc<Job>, analysis: &Analysis, name: &str) {
    let mut machine = Machine::new(job.clone());
    let mut journal = Journal::muted();
    while machine.ticks < TICKS {
        let Some(tick) = machine.tick(&mut journal) else {
            if machine.next_block() {
                continue;
            } else {
                break;
            }
        };
        if !tick.action.is_instruction() {
            continue;
        }
        let pc = tick.pc as usize;
        let first = tick.mask.trailing_zeros() as usize;
        let is_uniform =
            |bits: &[u64; 32]| lanes_of(tick.mask).all(|lane| bits[lane] == bits[first]);
        let agree = rerun::evidence(&machine, &tick).iter().all(is_uniform);
        let is_whole = tick.mask == machine.warps[tick.warp as usize].live();
        for rule in Rule::ALL {
            let scalars = analysis.by(rule);
            let op = &job.program.code[pc].op;
            let result = match op {
                Op::Barrier { .. } => None,
                _ => analysis.ssa.written_by(tick.pc).next(),
            };
            let is_scalar = result
                .map_or(scalars.instructions[pc], |value| scalars.values[value])
                .is_none();
            let place = || {
                format!(
                    "{name}, line {}, by {rule:?}:\n{}",
                    job.program.code[pc].line,
                    job.program.sources.main().text
                )
            };
            assert!(agree || !is_scalar, "lanes differ in {}", place());
            let is_allowed = is_whole || rule == Rule::Lifetime || matches!(op, Op::Exit { .. });
            assert!(
                is_allowed || !is_scalar,
                "lanes are elsewhere in {}",
                place()
            );
        }
    }
}

fn results(job: Job) -> (Vec<Vec<u64>>, String) {
    let outcome = Recording::new(Rc::new(job), None).into_outcome();
    let buffers = report::buffers(&outcome)
        .map(|(index, buffer)| outcome.memory.elements(index, buffer.element).collect());
    (buffers.collect(), outcome.journal.printed.clone())
}

/// Gives how many registers were stored once.
fn assert_sound(scenario: &Scenario, name: &str) -> usize {
    assert_job_is_sound(&job(scenario), name)
}

pub fn assert_job_is_sound(job: &Rc<Job>, name: &str) -> usize {
    let analysis = analysis(job);
    let expected = results((**job).clone());
    let mut stored_once = 0;
    assert_scalars_agree(job, &analysis, name);
    for rule in Rule::ALL {
        let program = analysis
            .allocate(Some(rule), Liveness::Warp)
            .unwrap()
            .program(&analysis.ssa);
        stored_once += program.scalar_registers.len();
        if let Some(difference) = rerun::first_difference(job, program.clone(), TICKS) {
            panic!(
                "{name} differs on line {}, by {rule:?}:\n{}",
                program.at(difference.pc).line,
                program.sources.main().text
            );
        }
        assert!(
            results(Job {
                program: Rc::new(program),
                ..(**job).clone()
            }) == expected,
            "{name}, by {rule:?}"
        );
    }
    stored_once
}

#[test]
fn every_hardware_case_is_unchanged_with_scalars_stored_once() {
    let mut stored_once = 0;
    for folder in ["core", "cpp", "language", "masks", "faults"] {
        for file in std::fs::read_dir(format!(
            "{}/tests/hardware/{folder}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
        {
            let file = file.unwrap().file_name().into_string().unwrap();
            let Some(name) = file
                .strip_suffix(".json")
                .map(|stem| format!("{folder}/{stem}"))
            else {
                continue;
            };
            stored_once += assert_sound(&hardware(&name), &name);
        }
    }
    assert!(stored_once > 500, "{stored_once}");
}

#[test]
fn every_lesson_is_unchanged_with_scalars_stored_once() {
    let mut seen = Vec::new();
    for lesson in crate::lessons::all().filter(|lesson| !lesson.is_program()) {
        for page in 0..lesson.pages.len() {
            let mut scenario = Visit::at(lesson, page).unwrap().scenario().unwrap();
            // The analyses are of the stack's machine.
            scenario.scheduler = None;
            if !seen.contains(&scenario.source) {
                assert_sound(&scenario, &lesson.id);
                seen.push(scenario.source);
            }
        }
    }
}

#[test]
fn random_kernels_are_unchanged_with_scalars_stored_once() {
    let count = std::env::var("WARPSCOPE_KERNELS").map_or(500, |count| count.parse().unwrap());
    let stored_once: usize = (0..count)
        .map(|seed| assert_sound(&random::scenario(seed), &format!("seed {seed}")))
        .sum();
    assert!(stored_once > 10 * count as usize, "{stored_once}");
}

#[test]
fn the_same_check_catches_an_allocation_by_one_threads_liveness() {
    let is_corrupted = |seed: &u32| {
        let job = job(&random::scenario(*seed));
        let analysis = analysis(&job);
        let program = analysis
            .allocate(Some(Rule::Lifetime), Liveness::Thread)
            .unwrap()
            .program(&analysis.ssa);
        rerun::first_difference(&job, program, TICKS).is_some()
    };
    assert!((0..100).filter(is_corrupted).count() >= 10);
}
