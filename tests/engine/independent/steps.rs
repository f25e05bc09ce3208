//! Scrubbing a run whose lanes are scheduled apart, and what its steps show.

use super::recorded;
use crate::figure::{Look, groups};
use crate::machine::Action;
use crate::tests::{hardware, moment, trace};
use crate::trace::Moment;

#[test]
fn a_jump_shows_what_stepping_does_and_every_lane_is_in_one_group() {
    for (name, scenario) in recorded("independent") {
        let trace = trace(&scenario);
        let mut last: Option<Moment> = None;
        for step in 0..=trace.end.steps.min(300) {
            let now = trace.seek(step, last.as_ref()).finish();
            let mut seen = 0;
            for group in now.warp().standings() {
                assert_eq!(seen & group.lanes, 0, "{name}, step {step}");
                seen |= group.lanes;
            }
            assert_eq!(seen, now.tally.live, "{name}, step {step}");
            assert!(!now.account().headline.is_empty() && !groups::rows(&now).is_empty());
            if step % 97 == 0 {
                assert_eq!(
                    moment(&trace, step).warps(),
                    now.warps(),
                    "{name}, step {step}"
                );
            }
            last = Some(now);
        }
    }
}

#[test]
fn each_step_of_the_scheduler_has_its_sentence_and_its_groups() {
    let mut text = String::new();
    for (name, steps) in [("shuffle_across_sides", 16), ("pass_the_baton", 28)] {
        let trace = trace(&hardware(&format!("independent/{name}")));
        for step in 1..=steps.min(trace.end.steps) {
            let now = moment(&trace, step);
            let is_change = now.event.is_some_and(|it| it.action != Action::Instruction);
            if !is_change && now.warp().stack.top.mask != 0 {
                continue;
            }
            let account = now.account();
            text += &format!("{name} {step}: {} {}\n", account.headline, account.detail);
            for row in groups::rows(&now) {
                let mark = |cell: &crate::figure::Cell| match cell.look {
                    Look::Busy => "#".into(),
                    _ => cell.text.replace('0', "."),
                };
                let cells = String::from_iter(row.cells.iter().map(mark));
                let line = row.line.map_or(0, |line| line.number);
                text += format!("  {cells} {}, line {line} {}", row.label, row.note).trim_end();
                text += "\n";
            }
        }
    }
    insta::assert_snapshot!(text);
}
