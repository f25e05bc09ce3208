//! Scalarization, register allocation and the timing models.

mod lessons;
mod models;
mod random;
mod rules;
pub mod soundness;

use super::*;
use crate::analysis::Analysis;
use crate::figure::study::Subject;
use crate::machine::Job;

fn job(scenario: &Scenario) -> Rc<Job> {
    let job = scenario
        .propose(false)
        .and_then(|proposal| proposal.scenario.job(proposal.program));
    Rc::new(job.unwrap_or_else(|error| panic!("{error}\n{}", scenario.source())))
}

fn analysis(job: &Job) -> Analysis {
    Analysis::new(job.program.clone()).unwrap()
}

fn subject(scenario: &Scenario) -> Subject {
    Subject::new(job(scenario))
}
