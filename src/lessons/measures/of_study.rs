//! The measures that an analysis gives. Each is about the whole run.

use super::Answer;
use crate::analysis::{Liveness, Rule};
use crate::figure::study::{SAMPLED_INSTRUCTIONS, Subject};
use crate::timing::designs::{self, Design};
use crate::timing::latency::{MOST_WARPS, Timeline};
use crate::timing::regroup::{Regrouping, Scheme};
use crate::timing::rerun;
use crate::trace::Trace;
use std::rc::Rc;

fn subject(trace: &Trace) -> Subject {
    Subject::new(trace.outcome.job.clone())
}

/// Those that are declared in the kernel's body, by the lifetime rule.
pub fn scalar_variables(trace: &Rc<Trace>) -> Option<Answer> {
    let subject = subject(trace);
    let parameters = &subject.sample.job.program.kernels[0].parameters;
    let mut variables = Vec::new();
    subject.analysis().ok()?.add_variables(&mut variables);
    variables.retain(|variable| {
        let is_given = parameters.iter().any(|it| it.span.end == variable.span.end);
        !is_given && variable.marks[Rule::Lifetime as usize].is_none()
    });
    Answer::at_end(trace, variables.len() as u64)
}

/// What lane 1 stores, if registers that are allocated for one thread make it the first to go
/// wrong.
pub fn clobbered_value(trace: &Rc<Trace>) -> Option<Answer> {
    let subject = subject(trace);
    let analysis = subject.analysis().ok()?;
    let allocation = analysis.allocate(Some(Rule::Lifetime), Liveness::Thread);
    let program = allocation.ok()?.program(&analysis.ssa);
    let wrong = rerun::first_difference(&subject.sample.job, program, SAMPLED_INSTRUCTIONS)?;
    if wrong.lane != 1 {
        return None;
    }
    Answer::at_end(trace, wrong.is.parse::<u64>().ok()?)
}

pub fn temporal_cycles(trace: &Rc<Trace>) -> Option<Answer> {
    let subject = subject(trace);
    let analysis = subject.analysis().ok()?;
    let time = designs::time(
        Design::Temporal,
        &subject.sample,
        analysis,
        Rule::Lifetime,
        0..0,
    );
    Answer::at_end(trace, time.cycles)
}

pub fn compacted_passes(trace: &Rc<Trace>) -> Option<Answer> {
    let subject = subject(trace);
    let regrouping = Regrouping::new(&subject.sample, subject.analysis().ok()?.by(Rule::Lifetime));
    Answer::at_end(
        trace,
        regrouping.tallies[Scheme::Compaction as usize].passes,
    )
}

/// The fewest resident warps that never leave the scheduler idle.
pub fn warps_to_hide(trace: &Rc<Trace>, latency: u32) -> Option<Answer> {
    let sample = subject(trace).sample;
    let hides =
        |&warps: &usize| Timeline::new(&sample, warps, latency.into()).busy_percent() == 100;
    Answer::at_end(trace, (1..=MOST_WARPS).find(hides)? as u64)
}

/// Its sectors, or its turns of the banks.
pub fn first_read_cost(trace: &Rc<Trace>) -> Option<Answer> {
    let sample = subject(trace).sample;
    let mut accesses = sample.accesses.list.iter();
    let read = accesses.find(|access| sample.job.program.at(access.pc).op.is_load())?;
    Answer::at_end(trace, read.worst_cost)
}
