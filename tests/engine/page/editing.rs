//! Typing, knobs, breakpoints and the one undo history.

use super::{BRANCH, PLAYGROUND, Tab, kernel, knob, link_to};
use crate::document::{Command, SettingChange};
use crate::runner::Move;
use crate::session::{RunAction, RunState};
use serde_json::json;

fn breakpoints(tab: &Tab) -> Vec<u32> {
    tab.document()
        .breakpoints
        .iter()
        .map(|line| line.number)
        .collect()
}

#[test]
fn an_edit_reruns_the_lesson_and_a_knob_keeps_it() {
    let mut tab = Tab::open(BRANCH);
    tab.replace("doWork(COST_A)", "doWork(10 * COST_A)");
    assert_eq!(tab.cycles(), 34);
    tab.turn_knob("cost_a", "1");
    assert_eq!(tab.scene().cycles, 14, "it stays at the end");
    tab.command(Command::ResetEdits);
    assert_eq!(tab.cycles(), 5);
}

#[test]
fn an_error_has_its_place_and_the_last_run_stays() {
    let mut tab = Tab::open(BRANCH);
    tab.go_to(2);
    tab.replace("threadIdx", "threadidx");
    let span = tab.session.state.problem().unwrap().span.unwrap();
    assert_eq!(span.text(tab.source()), "threadidx");
    assert!(tab.account().contains("Path A runs"));
    tab.reload();
    assert!(tab.source().contains("threadidx") && tab.session.state.problem().is_some());
}

#[test]
fn a_pasted_name_or_comment_changes_only_the_text() {
    let source = "__global__ void __launch_bounds__(64) k(int* x) {\n  x[threadIdx.x] = 1;\n}";
    let mut tab = Tab::open(&link_to(
        json!({"source": source, "warp_size": 8, "block": 16}),
    ));
    tab.act(RunAction::ToggleBreakpoint(Some(2.into())));
    tab.replace(" k(", " a_much_longer_name_than_before(");
    tab.replace("= 1;", "= 1; // a comment that was pasted");
    assert_eq!(tab.session.state, RunState::Ready);
    assert_eq!((tab.summary().lanes, tab.summary().warps.len()), (8, 2));
    assert_eq!(breakpoints(&tab), [2]);
}

#[test]
fn a_pasted_kernel_opens_by_itself_and_undo_brings_all_back() {
    let mut tab = Tab::open(BRANCH);
    tab.replace(";", "; // mine");
    tab.act(RunAction::ToggleBreakpoint(Some(7.into())));
    let before = tab.address();
    tab.fill(&kernel("pasted"));
    assert!(tab.document().visit.is_none() && breakpoints(&tab).is_empty());
    assert_eq!(tab.summary().lanes, 32);
    assert_eq!(tab.left.last().unwrap().encode().unwrap(), before);
    tab.command(Command::Undo);
    assert_eq!(tab.address(), before);
    assert_eq!(tab.summary().lanes, 8);
    tab.command(Command::Redo);
    assert_eq!(tab.source(), kernel("pasted"));
}

#[test]
fn a_breakpoint_moves_with_its_statement() {
    let mut tab = Tab::open(BRANCH);
    tab.act(RunAction::ToggleBreakpoint(Some(9.into())));
    tab.replace("    doWork(COST_B)", "    doWork(1);\n    doWork(COST_B)");
    assert_eq!(breakpoints(&tab), [10]);
    tab.act(RunAction::NextBreakpoint { forwards: true });
    assert_eq!(
        tab.scene().now.unwrap().span.text(tab.source()),
        "doWork(COST_B)"
    );
    tab.command(Command::Undo);
    assert_eq!(breakpoints(&tab), [9]);
}

#[test]
fn a_breakpoint_on_else_stops_and_one_past_the_code_is_refused() {
    let mut tab = Tab::open(BRANCH);
    assert_eq!(tab.source().lines().nth(7), Some("  } else {"));
    tab.act(RunAction::ToggleBreakpoint(Some(8.into())));
    tab.act(RunAction::ToggleBreakpoint(Some(12.into())));
    assert_eq!(breakpoints(&tab), [8]);
    tab.act(RunAction::NextBreakpoint { forwards: true });
    let stop = tab.scene().position;
    assert!((8..=9).contains(&tab.scene().now.unwrap().line.number));
    assert!(stop < tab.scene().last_position);

    tab.go_to(0);
    tab.session.playback.set_speed(usize::MAX);
    tab.act(RunAction::TogglePlay);
    tab.session.tick(100.0);
    tab.settle();
    assert_eq!(tab.scene().position, stop);
    assert!(!tab.session.playback.is_playing());
}

#[test]
fn one_history_holds_typing_knobs_and_the_launch() {
    let mut tab = Tab::open(BRANCH);
    let mut states = Vec::new();
    let mut note = |tab: &mut Tab| states.push((tab.cycles(), tab.address()));
    note(&mut tab);
    tab.replace("doWork(COST_A)", "doWork(2 * COST_A)");
    note(&mut tab);
    // One drag of a slider is one step.
    tab.turn_knob("cost_a", "4");
    tab.turn_knob("cost_a", "5");
    note(&mut tab);
    tab.command(Command::Set(SettingChange::WarpSize(16)));
    note(&mut tab);
    tab.command(Command::Set(SettingChange::StepLimit(Some(5000))));
    note(&mut tab);
    assert_eq!(
        Vec::from_iter(states.iter().map(|state| state.0)),
        [7, 10, 14, 14, 14]
    );
    for state in states.iter().rev().skip(1).chain(&states[..1]) {
        tab.command(Command::Undo);
        assert_eq!((tab.cycles(), tab.address()), *state);
    }
    for state in &states[1..] {
        tab.command(Command::Redo);
        assert_eq!((tab.cycles(), tab.address()), *state);
    }
}

#[test]
fn a_stretch_of_typing_is_one_step_and_ends_redo() {
    let mut tab = Tab::open(PLAYGROUND);
    let start = tab.source().to_string();
    for (end, continues) in [("/", false), ("//", true), ("// a", true)] {
        let source = format!("{start}{end}");
        tab.command(Command::Type { source, continues });
    }
    tab.command(Command::Undo);
    assert_eq!(tab.source(), start);
    tab.fill(&format!("{start}// b"));
    tab.command(Command::Redo);
    assert!(tab.source().ends_with("// b"));
}

#[test]
fn an_edit_is_undone_on_its_own_page() {
    let mut tab = Tab::open("#lesson/loops/1?page=2");
    tab.replace(";", "; // mine");
    tab.command(Command::TurnPage(1));
    assert!(!tab.source().contains("// mine"));
    tab.command(Command::Undo);
    assert_eq!((tab.page_number(), tab.document().has_edits()), (2, false));
    assert_eq!(tab.cycles(), 12);
    tab.command(Command::Redo);
    tab.command(Command::TurnPage(2 - tab.page_number() as isize));
    assert!(tab.source().contains("// mine"));
}

#[test]
fn the_box_shows_the_condition_that_runs() {
    for edited in ["if (tx < 5) {", "if (tx < 5) { // mine"] {
        let mut tab = Tab::open("#lesson/branch-cost/1?page=3");
        tab.replace("if (tx < 2) {", edited);
        assert_eq!(tab.knob_value("condition"), "tx < 5");
        tab.command(Command::TurnPage(1));
        assert_eq!(tab.knob_value("condition"), "blockIdx.x == 0");
        assert!(
            tab.source()
                .contains(&edited.replace("tx < 5", "blockIdx.x == 0"))
        );
        tab.act(RunAction::Reveal(Some(3)));
        assert_eq!(tab.summary().answer, Some(3));
    }
}

#[test]
fn a_box_whose_line_is_gone_is_marked() {
    let mut tab = Tab::open("#lesson/branch-cost/1?page=3");
    tab.replace("if (tx < 2) {", "if (tx < 5)\n  {");
    tab.command(Command::TurnPage(1));
    let knob = tab
        .document()
        .visit
        .as_ref()
        .unwrap()
        .lesson
        .knob("condition");
    assert!(tab.source().contains("tx < 5") && tab.document().overrides(knob.unwrap()));
}

#[test]
fn a_knob_keeps_the_comment_on_its_line() {
    let mut tab = Tab::open(BRANCH);
    tab.replace("COST_A 3", "COST_A 3  // mine");
    tab.turn_knob("cost_a", "5");
    assert!(tab.source().contains("#define COST_A 5  // mine\n"));
    let knob = tab.document().visit.as_ref().unwrap().lesson.knob("cost_a");
    assert!(!tab.document().overrides(knob.unwrap()));
}

#[test]
fn a_refused_knob_changes_nothing() {
    let mut tab = Tab::open(BRANCH);
    tab.replace("#define COST_A 3", "const int COST_A = 3;");
    let before = tab.address();
    assert!(tab.session.command(knob("cost_a", "5")).is_err());
    assert!(tab.session.command(knob("cost_b", "many")).is_err());
    assert_eq!(tab.address(), before);
}

#[test]
fn detaching_keeps_the_input_and_the_model() {
    let mut tab = Tab::open("#lesson/loops/1?page=2");
    tab.replace(";", "; // mine");
    tab.command(Command::Detach);
    assert!(tab.document().visit.is_none());
    assert_eq!(tab.cycles(), 12);
    tab.reload();
    assert_eq!(tab.cycles(), 12);
}

#[test]
fn an_edit_stays_at_its_step_and_warp() {
    let mut tab = Tab::open(&link_to(json!({"source": kernel("k"), "block": 64})));
    tab.act(RunAction::Move(Move::NextWarp { forwards: true }));
    tab.go_to(2);
    tab.replace("3", "5");
    assert_eq!((tab.scene().position, tab.summary().followed.warp), (2, 1));
}
