//! The lesson `volta`.

use crate::figure::race;
use crate::machine::FindingKind;
use crate::tests::{buffer, trace, visit};
use crate::trace::Trace;
use std::rc::Rc;

fn page(number: usize, knobs: &[(&str, &str)]) -> Rc<Trace> {
    trace(&visit("volta", number, knobs).scenario().unwrap())
}

fn kinds(trace: &Trace) -> Vec<FindingKind> {
    Vec::from_iter(trace.outcome.journal.findings.iter().map(|it| it.kind))
}

#[test]
fn the_lock_hangs_the_stack_alone_and_the_race_says_so() {
    let stack = page(1, &[]);
    let apart = page(1, &[("scheduler", "independent")]);
    assert_eq!(kinds(&stack), [FindingKind::StepLimit]);
    assert_eq!((kinds(&apart), buffer(&apart, "total")), (vec![], vec![28]));
    let runs = [("Stack", &*stack), ("Independent", &*apart)];
    let (headline, rest) = race::account(&runs, stack.end.cycles);
    assert_eq!(headline, "Stack was stopped, unfinished.");
    assert_eq!(rest, "Independent has finished.");
    let scores = race::scores(&[(&stack, &stack.end), (&apart, &apart.end)], "Stack", true);
    assert_eq!(scores.last().unwrap().values, ["–", "–"]);
}

#[test]
fn the_swap_needs_both_the_calls_and_the_scheduler() {
    let right = page(3, &[]);
    assert_eq!(buffer(&right, "out"), [40, 50, 60, 70, 0, 1, 2, 3]);
    assert_eq!(kinds(&right), []);
    assert!(kinds(&page(3, &[("meet", "(void)0")])).contains(&FindingKind::Race));
    assert!(kinds(&page(3, &[("scheduler", "stack")])).contains(&FindingKind::BadMask));
}

#[test]
fn only_a_named_mask_counts_everyone_on_both_machines() {
    assert_eq!(buffer(&page(4, &[]), "out"), [3, 3, 3, 5, 5, 5, 5, 5]);
    assert_eq!(buffer(&page(4, &[("scheduler", "stack")]), "out"), [8; 8]);
    assert_eq!(buffer(&page(4, &[("voters", "0xff")]), "out"), [8; 8]);
}
