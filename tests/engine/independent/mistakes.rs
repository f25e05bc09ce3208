//! What is wrong on a real GPU is still found, and so is never passed by the automatic try.

use super::{assert_as_recorded, recorded, run};
use crate::machine::{FindingKind, Scheduler};
use crate::tests::findings::{cases_of, check, scenario};
use crate::trace::Outcome;
use std::collections::BTreeSet;

const APART: [Scheduler; 2] = [Scheduler::Independent, Scheduler::Auto];

#[test]
fn the_faults_of_learners() {
    for (name, mut scenario) in recorded("faults") {
        scenario.step_limit = Some(20_000);
        for scheduler in APART {
            let outcome = run(&scenario, scheduler);
            if name == "spin_lock" {
                assert_eq!(outcome.journal.findings, []);
            } else {
                assert_as_recorded(&name, &scenario, &outcome);
            }
        }
    }
}

#[test]
fn each_is_at_its_line() {
    for scheduler in APART {
        check("independent", 17, scheduler);
    }
}

#[test]
fn the_automatic_try_keeps_every_finding_of_the_stack_that_cannot_be_valid() {
    let kinds = |outcome: &Outcome| {
        BTreeSet::from_iter(outcome.journal.findings.iter().map(|it| it.kind.name()))
    };
    for file in ["synchronization", "race", "uninitialized", "correct"] {
        for (head, scenario) in cases_of(file) {
            let on_stack = run(&scenario, Scheduler::Stack);
            if !on_stack.journal.findings.iter().any(|it| it.may_be_valid) {
                assert_eq!(
                    kinds(&run(&scenario, Scheduler::Auto)),
                    kinds(&on_stack),
                    "{head}"
                );
            }
        }
    }
}

/// This kernel did not end on an H200.
#[test]
fn a_barrier_on_each_side() {
    let source = "__global__ void k(int* out) { __shared__ int s[64]; int t = threadIdx.x;
        if (t % 3 == 0) { s[t] = t * t; __syncthreads(); out[t] = s[63 - t]; }
        else { s[t] = -t; __syncthreads(); out[t] = 1000 + s[(t + 33) % 64]; } }";
    for scheduler in APART {
        let findings = run(&scenario(source, 1, 64), scheduler).journal.findings;
        assert_eq!(findings[0].kind, FindingKind::DivergentBarrier);
    }
}

#[test]
fn a_deadlock_says_who_waits_where() {
    let source = "__global__ void k(int* out) {\nif (threadIdx.x < 8) __syncwarp();\n\
        __syncthreads();\n}";
    let outcome = run(&scenario(source, 1, 32), Scheduler::Independent);
    let [finding] = &outcome.journal.findings[..] else {
        panic!("{:?}", outcome.journal.findings)
    };
    assert_eq!(finding.kind, FindingKind::BadMask);
    assert_eq!(
        finding.message,
        "the mask 0xffffffff of `__syncwarp()` makes it wait for lanes 8–31, which in turn wait \
         at `__syncthreads()` on line 3: a deadlock"
    );
}
