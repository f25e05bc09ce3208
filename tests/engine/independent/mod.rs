//! Lanes that are scheduled apart, and runs that are stuck.

mod lesson;
mod mistakes;
mod random;
mod steps;
mod stuck;

use super::hardware;
use crate::machine::Scheduler;
use crate::scenario::{Scenario, report};
use crate::trace::{Outcome, Recording};
use std::rc::Rc;

fn run(scenario: &Scenario, scheduler: Scheduler) -> Outcome {
    let mut job = scenario.prepare().unwrap();
    job.scheduler = scheduler;
    Recording::new(Rc::new(job), None).into_outcome()
}

/// Those of a folder of `tests/hardware`, each with its name.
fn recorded(folder: &str) -> Vec<(String, Scenario)> {
    let path = format!("{}/tests/hardware/{folder}", env!("CARGO_MANIFEST_DIR"));
    let mut names = Vec::new();
    for entry in std::fs::read_dir(path).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        names.extend(file.strip_suffix(".json").map(String::from));
    }
    names.sort();
    let read = |name: String| (name.clone(), hardware(&format!("{folder}/{name}")));
    names.into_iter().map(read).collect()
}

#[track_caller]
fn assert_as_recorded(name: &str, scenario: &Scenario, outcome: &Outcome) {
    let differences = report::differences(scenario, outcome).unwrap();
    assert_eq!(differences, Some(Vec::new()), "{name}");
}

#[test]
fn the_automatic_try_gives_what_the_gpu_gave_and_says_so() {
    for (name, scenario) in recorded("independent") {
        let outcome = run(&scenario, Scheduler::Auto);
        if name == "others_end_the_kernel" {
            // The lanes that its mask names never make the call, so the stack's finding stands.
            assert_eq!(outcome.journal.findings.len(), 1);
            continue;
        }
        assert_as_recorded(&name, &scenario, &outcome);
        let mut on_stack = scenario;
        on_stack.step_limit = Some(20_000);
        let has_failed = !run(&on_stack, Scheduler::Stack).journal.findings.is_empty();
        assert_eq!(outcome.fallback.is_some(), has_failed, "{name}");
    }
}

#[test]
fn code_that_never_waits_keeps_its_masks_and_its_cycles() {
    for (name, scenario) in recorded("masks").into_iter().chain(recorded("core")) {
        let on_stack = run(&scenario, Scheduler::Stack);
        for scheduler in [Scheduler::Independent, Scheduler::Auto] {
            let outcome = run(&scenario, scheduler);
            assert_as_recorded(&name, &scenario, &outcome);
            assert_eq!(outcome.totals, on_stack.totals, "{name}");
            assert_eq!(outcome.fallback, None, "{name}");
        }
    }
}
