//! One run of a case, of a kernel or of a whole program, and what a grade needs of it.

use super::Culprit;
use crate::diagnostic::{Result, bail};
use crate::host::{Process, ProgramFinding, Stop, Stream};
use crate::ir::Op;
use crate::machine::{Finding, FindingKind};
use crate::scenario::report::{self, Mismatch, MismatchKind};
use crate::scenario::{Expect, Scenario, data, program_report};
use crate::trace::Outcome;

pub enum Attempt {
    Kernel(Box<Outcome>),
    Program(Box<Process>),
}

impl Attempt {
    pub async fn of(scenario: &Scenario) -> Result<Self> {
        Ok(if scenario.main {
            Self::Program(Box::new(scenario.finished_process().await?))
        } else {
            Self::Kernel(Box::new(scenario.outcome().await?))
        })
    }

    /// A program's are those of all its launches.
    pub fn cycles(&self) -> u64 {
        match self {
            Self::Kernel(outcome) => outcome.totals.cycles,
            Self::Program(process) => {
                let launches = process.gpu().timeline().launches.iter();
                launches.map(|launch| launch.metrics.cycles).sum()
            }
        }
    }

    pub fn idle_slots(&self) -> u64 {
        match self {
            Self::Kernel(outcome) => outcome.totals.idle_slots(outcome.job.warp_size),
            Self::Program(process) => {
                let launches = process.gpu().timeline().launches.iter();
                let idle = launches.map(|launch| launch.metrics.idle_slots);
                idle.fold(0, u64::saturating_add)
            }
        }
    }

    /// The busy slots of all `doWork` calls: the work that a kernel may rearrange, but not change.
    pub fn work(&self) -> Option<u64> {
        let Self::Kernel(outcome) = self else {
            return None;
        };
        let counted = outcome.job.program.code.iter().zip(&outcome.by_instruction);
        let work = counted.filter(|(instruction, _)| matches!(instruction.op, Op::Work { .. }));
        Some(work.map(|(_, totals)| totals.busy_slots).sum())
    }

    pub fn findings(&self) -> Vec<Finding> {
        match self {
            Self::Kernel(outcome) => outcome.journal.findings.clone(),
            Self::Program(process) => process.findings().iter().map(as_finding).collect(),
        }
    }

    pub fn scheduler_note(&self) -> Option<String> {
        match self {
            Self::Kernel(outcome) => outcome.scheduler_note(),
            Self::Program(process) => process.scheduler_note(),
        }
    }

    pub fn mismatches(&self, scenario: &Scenario) -> Result<Vec<Mismatch>> {
        match self {
            Self::Kernel(outcome) => report::mismatches(scenario, outcome),
            Self::Program(process) => program_report::program_mismatches(scenario, process),
        }
    }

    /// Nothing unless the mismatch is an element. A run that never ended is not made again.
    pub async fn culprit(&self, mismatch: Option<&Mismatch>) -> Option<Culprit> {
        let (Self::Kernel(outcome), MismatchKind::Element(cell)) = (self, mismatch?.kind) else {
            return None;
        };
        let mut findings = outcome.journal.findings.iter();
        if findings.any(|finding| finding.kind == FindingKind::StepLimit) {
            return None;
        }
        Some(Culprit::of(outcome, cell).await)
    }

    /// What another run must give to be like this one. Without any `outputs`, all buffers count.
    pub fn as_expected(&self, outputs: &[String]) -> Result<Expect> {
        match self {
            Self::Kernel(outcome) => expected_of_kernel(outcome, outputs),
            Self::Program(_) if !outputs.is_empty() => bail!(
                None,
                "there are `outputs`, but a whole program has no buffers";
                "leave them out: it is judged by what it prints"
            ),
            Self::Program(process) => Ok(Expect {
                printed: Some(process.console().text(Stream::Output)),
                exit_code: process.end().and_then(Stop::exit_code),
                ..Expect::default()
            }),
        }
    }
}

fn expected_of_kernel(outcome: &Outcome, outputs: &[String]) -> Result<Expect> {
    let mut expect = Expect {
        printed: Some(outcome.journal.printed.clone()).filter(|text| !text.is_empty()),
        ..Expect::default()
    };
    let mut names = Vec::from_iter(outputs);
    if names.is_empty() {
        names.extend(report::buffers(outcome).map(|(_, buffer)| &buffer.name));
    }
    for name in names {
        let (index, region) = report::buffer_named(outcome, name)?;
        let numbers = data::numbers(&outcome.memory, index, region);
        let values = numbers.map(|(ty, bits)| data::to_json(bits, ty));
        expect.buffers.insert(name.clone(), values.collect());
    }
    Ok(expect)
}

fn as_finding(found: &ProgramFinding) -> Finding {
    if let Some((_, in_kernel)) = &found.in_launch {
        return in_kernel.clone();
    }
    let message = found.message.clone();
    let hint = found.hint.clone();
    let mut finding = Finding::new(found.kind, found.span, found.lines[0], message, hint);
    finding.lines.clone_from(&found.lines);
    finding.count = found.count;
    finding
}
