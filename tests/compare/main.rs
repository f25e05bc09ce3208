//! Generated C++17 programs must give the values that they give with `g++`.
//!
//! `docs/comparison.md` says how to run more of them, or one.

mod batches;
mod failure;
mod generator;
mod reference;
mod simulation;

use std::fs::{remove_file, write};
use std::path::Path;

use batches::check_programs;
use failure::{Failure, fault_between};
use generator::Program;

fn compare_with_warpscope(programs: &[Program], folder: &Path) -> Vec<Failure> {
    let expected = reference::run(programs, folder, reference::PLAIN);
    let mut failures = Vec::new();
    for (program, expected) in programs.iter().zip(expected) {
        let scenario = program.file_in(folder).with_extension("json");
        write(&scenario, simulation::scenario(program)).unwrap();
        match fault_between(program, expected, simulation::run(&scenario)) {
            Some(fault) => failures.push(Failure::new(program, scenario, fault)),
            None => remove_file(scenario).unwrap(),
        }
    }
    failures
}

fn compare_builds(programs: &[Program], folder: &Path) -> Vec<Failure> {
    let expected = reference::run(programs, folder, reference::PLAIN);
    let mut failures = Vec::new();
    for flags in [reference::SANITIZED, reference::OPTIMIZED] {
        let printed = reference::run(programs, folder, flags);
        for (index, printed) in printed.into_iter().enumerate() {
            let program = &programs[index];
            if let Some(mut fault) = fault_between(program, expected[index].clone(), printed) {
                fault.kind += &format!(", with {}", flags.join(" "));
                failures.push(Failure::new(program, program.file_in(folder), fault));
            }
        }
    }
    failures
}

#[test]
fn programs_agree_with_gcc() {
    check_programs("agree", compare_with_warpscope);
}

#[test]
#[ignore = "checks the generator, so it is needed only when that changes"]
fn programs_are_well_defined() {
    check_programs("defined", compare_builds);
}
