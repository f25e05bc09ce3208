//! What a step is, what is said of it, and how to get to one.

use super::{follow, hardware, lesson, moment, slots, trace, visit};
use crate::machine::{Action, Cost};
use crate::scenario::Scenario;
use crate::trace::{Goal, Search, Stop, Trace};
use std::rc::Rc;

fn story(trace: &Rc<Trace>, steps: u64) -> String {
    let tell = |step| {
        let moment = moment(trace, step);
        let account = moment.account();
        let stack = crate::figure::stack::rows(&moment);
        let entries: Vec<&str> = stack.iter().map(|row| row.label.as_str()).collect();
        format!(
            "{step} (cycle {}) {} {} [{}]\n",
            moment.tally.cycles,
            account.headline,
            account.detail,
            entries.join(" / ")
        )
    };
    (0..=steps.min(trace.end.steps)).map(tell).collect()
}

fn work(body: &str) -> Rc<Trace> {
    let mut scenario = Scenario::of_source(&format!(
        "__global__ void k() {{\nint t = threadIdx.x;\n{body}\n}}"
    ));
    scenario.warp_size = Some(4);
    scenario.cost = Some(Cost::Work);
    trace(&scenario)
}

#[test]
fn the_worksheet_steps_as_split_a_switch_b_b_rejoin() {
    let run = lesson("branch-cost", &[]);
    let seen = |step| {
        let moment = moment(&run, step);
        (
            moment.event.unwrap().action,
            moment.running().0,
            moment.letter().map(|letter| letter.to_string()),
            moment.tally.cycles,
        )
    };
    let a = Some("A".to_string());
    let b = Some("B".to_string());
    let expected = [
        (Action::Split, 0x55, a.clone(), 0),
        (Action::Work, 0x55, a, 1),
        (Action::SwitchSides, 0xaa, b.clone(), 1),
        (Action::Work, 0xaa, b.clone(), 2),
        (Action::Work, 0xaa, b, 3),
        (Action::Rejoin, 0xff, None, 3),
    ];
    assert_eq!((1..=run.end.steps).map(seen).collect::<Vec<_>>(), expected);
}

#[test]
fn every_kind_of_step_has_its_sentence() {
    let pages = [
        ("branch-cost", 1, 9),
        ("stack", 2, 9),
        ("stack", 3, 20),
        ("stack", 4, 9),
        ("loops", 4, 7),
        ("ballots", 1, 30),
    ];
    let stories = pages.map(|(id, page, steps)| {
        let knobs: &[_] = match id {
            "stack" | "loops" => &[("lanes", "16")],
            _ => &[],
        };
        format!(
            "{id}, page {page}\n{}",
            story(&trace(&visit(id, page, knobs).scenario().unwrap()), steps)
        )
    });
    insta::assert_snapshot!(stories.join("\n"));
}

#[test]
fn uneven_work_lasts_for_the_longest_lane_and_each_is_busy_for_its_own() {
    let run = work("doWork(t - 1);");
    assert_eq!(slots(&run), (2, 3, 5));
    assert_eq!(
        [1, 2].map(|step| moment(&run, step).running().0),
        [0b1100, 0b1000]
    );
    assert_eq!(moment(&run, 1).tally.busy[..4], [0, 0, 1, 1]);
}

#[test]
fn a_body_behind_or_runs_once() {
    assert_eq!(slots(&work("if (t == 0 || t == 3) doWork(1);")), (1, 2, 2));
}

#[test]
fn the_longest_work_can_be_scrubbed() {
    let run = work("doWork(2147483647); doWork(2147483647); doWork(2147483647);");
    assert_eq!(run.end.steps, 3 * 2147483647);
    assert_eq!(
        (
            moment(&run, 5_000_000_000).tally.cycles,
            moment(&run, 5_000_000_000).part()
        ),
        (5_000_000_000, 705_032_706)
    );
}

#[test]
fn branches_cost_a_cycle_but_switching_and_rejoining_do_not() {
    let mut scenario = hardware("core/do_work");
    scenario.warp_size = Some(8);
    // Read the thread, remainder, compare, branch, 1 + 2 of work, add, index, store, exit.
    assert_eq!(
        (trace(&scenario).end.cycles, trace(&scenario).end.steps),
        (11, 13)
    );
}

#[test]
fn searches_find_lines_branches_and_breakpoints_both_ways() {
    let run = trace(&hardware("core/break_continue"));
    let line = |step| {
        run.job()
            .program
            .at(moment(&run, step).event.unwrap().pc)
            .line
    };
    let walk = |stop: Stop, from, forwards| {
        let next = |&from: &u64| Search::new(run.clone(), stop.clone(), from, forwards).finish();
        std::iter::successors(next(&from), next).collect::<Vec<u64>>()
    };
    let steps = 1..=run.end.steps;
    let arrivals: Vec<u64> = steps
        .clone()
        .filter(|&step| step == 1 || line(step) != line(step - 1))
        .collect();
    assert_eq!(walk(Stop::Line, 0, true), arrivals);
    assert!(
        walk(Stop::Line, run.end.steps + 1, false)
            .iter()
            .eq(arrivals.iter().rev())
    );
    let on_line_7: Vec<u64> = arrivals
        .into_iter()
        .filter(|&step| line(step) == 7)
        .collect();
    assert_eq!(
        (
            on_line_7.len(),
            walk(Stop::Breakpoint([7.into()].into()), 0, true)
        ),
        (12, on_line_7)
    );
    let branches = steps.filter(|&step| {
        matches!(
            moment(&run, step).event.unwrap().action,
            Action::Agree | Action::Split
        )
    });
    assert_eq!(
        walk(Stop::BranchOrVote, 0, true),
        branches.collect::<Vec<_>>()
    );
}

#[test]
fn a_breakpoint_on_a_free_line_stops_at_the_step_after_it() {
    let run = work("doWork(2);\nt++;\ndoWork(1);");
    assert_eq!(
        Search::new(run, Stop::Breakpoint([4.into()].into()), 0, true).finish(),
        Some(3)
    );
}

#[test]
fn a_finding_can_be_jumped_to_in_its_own_warp() {
    let scenario = hardware("faults/missing_guard");
    let finding = trace(&scenario).outcome.journal.findings[0].clone();
    assert_eq!(
        (finding.warp.block, finding.lanes, finding.count),
        (1, 0xfffc_0000, 14)
    );
    let run = follow(&scenario, finding.warp, Goal::Tick(finding.tick));
    let touches = moment(&run, run.goal_step).touches();
    assert_eq!(run.job().describe_pointer(touches[18].address), "out[50]");
}

#[test]
fn printed_text_appears_at_its_step() {
    let run = trace(&Scenario::of_source(
        "__global__ void k() { if (threadIdx.x == 0) { printf(\"a\"); printf(\"b\"); } }",
    ));
    let mut printed: Vec<String> = (0..=run.end.steps)
        .map(|step| moment(&run, step).printed().into())
        .collect();
    printed.dedup();
    assert_eq!(printed, ["", "a", "ab"]);
}
