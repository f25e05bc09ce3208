//! Keys that come early, replies that come late, Cancel, and a runner that crashes.

use super::{BRANCH, PLAYGROUND, Tab, address, link_to, typing};
use crate::document::{Command, SettingChange};
use crate::runner::Move;
use crate::session::{RunAction, RunState};
use crate::trace::Stop;
use serde_json::json;

const LONG: &str =
    "__global__ void k(int* x) {\n  for (int i = 0; i < 50000; i++)\n    x[threadIdx.x] += i;\n}";
const STEP: RunAction = RunAction::Move(Move::By(1));
const BACK: RunAction = RunAction::Move(Move::By(-1));

/// All before the runner has had a turn.
fn hurry(tab: &mut Tab, command: Command, keys: &[RunAction]) {
    tab.session.command(command).unwrap();
    for key in keys {
        tab.session.act(key.clone());
    }
}

fn start_endless(tab: &mut Tab) {
    let source = LONG.replace("i < 50000", "true");
    let link = link_to(json!({"source": source, "step_limit": 1_000_000_000}));
    hurry(tab, address(&link), &[STEP]);
    tab.work(4);
    tab.hear();
    assert!(
        matches!(tab.session.state, RunState::Recording(progress) if progress.instructions > 0)
    );
}

#[test]
fn steps_wait_for_a_new_run_and_for_an_edited_one() {
    let mut tab = Tab::open(BRANCH);
    hurry(
        &mut tab,
        typing(LONG),
        &[STEP, STEP, RunAction::Click { forwards: true }, BACK],
    );
    tab.settle();
    assert_eq!(tab.scene().position, 2);
    hurry(
        &mut tab,
        typing(&LONG.replace("50000", "60000")),
        &[STEP; 3],
    );
    tab.settle();
    assert_eq!(tab.scene().position, 5);
}

#[test]
fn early_searches_end_where_patient_ones_do_and_play_plays() {
    let link = link_to(json!({"source": LONG}));
    let branch = RunAction::Move(Move::Next {
        stop: Stop::BranchOrVote,
        forwards: false,
    });
    let keys = [
        RunAction::Move(Move::To(u64::MAX)),
        branch.clone(),
        branch,
        BACK,
    ];
    let mut tab = Tab::open(&link);
    for key in &keys {
        tab.act(key.clone());
    }
    let patient = tab.scene().position;
    assert!(patient > 100_000 && patient < tab.scene().last_position - 3);
    hurry(&mut tab, address(&link), &keys);
    tab.settle();
    assert_eq!(tab.scene().position, patient);
    hurry(&mut tab, address(&link), &[RunAction::TogglePlay]);
    tab.settle();
    assert!(tab.session.playback.is_playing());
    assert_eq!(tab.scene().position, 1);
}

#[test]
fn a_dragged_slider_skips_the_places_that_it_passed() {
    let mut tab = Tab::open(PLAYGROUND);
    tab.heard.clear();
    for position in 1..=20 {
        tab.session.act(RunAction::Move(Move::To(position)));
        assert_eq!(tab.session.position(), position);
    }
    tab.settle();
    assert_eq!((tab.scene().position, tab.heard.len()), (20, 2));
}

#[test]
fn cancel_keeps_what_has_run_and_drops_the_keys_that_wait() {
    let mut tab = Tab::open(BRANCH);
    start_endless(&mut tab);
    tab.session.cancel();
    tab.settle();
    assert!(
        tab.summary().findings[0]
            .message
            .contains("still in this loop")
    );
    assert_eq!((tab.scene().position, tab.restarts), (0, 0));
    tab.command(Command::Set(SettingChange::StepLimit(Some(10_000))));
    assert_eq!(tab.cycles(), 10_000);
}

#[test]
fn cancel_frees_a_slider_that_waits() {
    let mut tab = Tab::open(BRANCH);
    start_endless(&mut tab);
    tab.session.act(RunAction::Move(Move::To(5)));
    tab.session.cancel();
    tab.settle();
    assert_eq!(tab.session.position(), 0);
}

#[test]
fn another_page_drops_the_keys_that_wait() {
    let mut tab = Tab::open(PLAYGROUND);
    start_endless(&mut tab);
    tab.command(address(BRANCH));
    assert_eq!((tab.scene().position, tab.summary().lanes), (0, 8));
}

#[test]
fn cancel_stops_the_compiler_by_starting_another_runner() {
    let mut tab = Tab::open(BRANCH);
    hurry(&mut tab, typing(LONG), &[STEP]);
    tab.work(1);
    tab.session.cancel();
    tab.settle();
    assert_eq!(
        (&tab.session.state, tab.restarts),
        (&RunState::Cancelled, 1)
    );
    tab.session.run_again();
    tab.settle();
    assert_eq!(
        (&tab.session.state, tab.scene().position),
        (&RunState::Ready, 0)
    );
}

#[test]
fn a_stale_reply_is_dropped() {
    let mut tab = Tab::open(BRANCH);
    let whole = tab.source().to_string();
    hurry(&mut tab, typing(&whole.replace(';', "")), &[]);
    tab.work(usize::MAX);
    hurry(&mut tab, typing(&whole), &[]);
    tab.hear();
    assert_eq!(tab.session.state, RunState::Compiling { earlier: None });
    tab.settle();
    assert_eq!(tab.cycles(), 7);
}

#[test]
fn the_summary_is_of_the_run_that_is_shown_though_its_reply_was_stale() {
    let mut tab = Tab::open(BRANCH);
    hurry(&mut tab, Command::Set(SettingChange::WarpSize(16)), &[]);
    tab.work(usize::MAX);
    tab.replace(";", "");
    assert_eq!((tab.warp().lanes, tab.summary().lanes), (16, 16));
}

#[test]
fn a_crash_keeps_the_text_and_the_place() {
    let mut tab = Tab::open(BRANCH);
    tab.replace(";", "; // mine");
    tab.go_to(3);
    let before = tab.address();
    tab.session.act(STEP);
    tab.work(usize::MAX);
    tab.session.note_crash("unreachable".into());
    tab.act(STEP);
    assert_eq!(tab.session.state, RunState::Crashed("unreachable".into()));
    assert_eq!((tab.address(), tab.restarts), (before, 1));
    tab.session.run_again();
    tab.settle();
    assert_eq!((tab.scene().position, tab.summary().answer), (3, None));
}
