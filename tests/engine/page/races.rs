//! Policies that race, and pinned runs.

use super::{PLAYGROUND, Tab, knob, typing};
use crate::document::Command;
use crate::lessons::Show;
use crate::session::{RunAction, RunState};

const TYPED: &str = "#lesson/race-of-policies/1?layout=typed";

#[test]
fn a_policy_steps_with_its_queues_and_winner() {
    let mut tab = Tab::open("#lesson/balanced/1?queues=AA,AA,AA,BA");
    let queues = |tab: &Tab| tab.warp().queues[0].clone().unwrap();
    tab.go_to(4);
    assert_eq!(queues(&tab).winner.unwrap().1.to_string(), "A");
    tab.go_to(8);
    assert_eq!(queues(&tab).caption, "round 2, 1 pass so far");
    tab.go_to(u64::MAX);
    assert_eq!(queues(&tab).caption, "3 passes in 3 rounds");
}

#[test]
fn queues_are_typed_a_wrong_letter_has_its_place_and_a_click_flips_a_record() {
    let mut tab = Tab::open(TYPED);
    assert_eq!(tab.score("passes"), ["8", "7", "6", "6"]);
    let wrong = "aaaaaa AAAAAA\naaXaaa";
    let error = tab.session.command(knob("queues", wrong)).unwrap_err();
    assert_eq!(error.span.unwrap().text(wrong), "X");
    tab.turn_knob("queues", "aaaaaa AAAAAA\naaaaaa,aaaaaa");
    assert_eq!(tab.score("passes"), ["6", "6", "6", "6"]);
    tab.command(Command::Poke { index: 3, value: 0 });
    assert_eq!(tab.score("passes"), ["7", "7", "12", "7"]);
    assert_eq!(tab.knob_value("queues"), "AAAAAA,AAAAAA,AAAAAA,BAAAAA");
}

#[test]
fn all_four_race_on_257_000_records_and_the_link_keeps_the_cycle() {
    let mut tab = Tab::open("#lesson/race-of-policies/1?page=4");
    assert_eq!(
        tab.score("passes"),
        ["16,064", "12,778", "12,106", "12,251"]
    );
    assert_eq!(tab.score("saving over native"), ["0%", "20%", "25%", "24%"]);
    tab.go_to(15_000);
    assert_eq!(
        tab.account(),
        "Cycle 15,000. Fixed, Frequency and Balanced have finished. Native is still running."
    );
    assert_eq!(Tab::open(&tab.address()).scene().position, 15_000);
    tab.go_to(u64::MAX);
    assert!(tab.account().starts_with("Frequency finishes first"));
}

#[test]
fn a_link_reopens_each_cycle_of_a_race() {
    let mut tab = Tab::open(TYPED);
    for cycle in 0..=tab.scene().last_position {
        tab.go_to(cycle);
        assert_eq!(Tab::open(&tab.address()).scene().position, cycle);
    }
}

#[test]
fn a_race_can_be_cancelled_and_the_last_one_stays() {
    let mut tab = Tab::open(TYPED);
    let endless = tab.source().replace("i += blockDim.x;", "");
    tab.session.command(typing(&endless)).unwrap();
    tab.work(6);
    tab.hear();
    assert!(matches!(tab.session.state, RunState::Recording(_)));
    tab.session.cancel();
    tab.settle();
    assert_eq!(tab.session.state, RunState::Cancelled);
    assert_eq!(tab.score("passes"), ["8", "7", "6", "6"]);
}

#[test]
fn an_edited_policy_stays_in_the_race_and_in_the_link() {
    let mut tab = Tab::open(TYPED);
    tab.replace("/ 4", "/ 5");
    tab.command(Command::ChooseRival("native".into()));
    assert!(tab.source().contains("void native"));
    let other = Tab::open(&tab.address());
    assert_eq!(
        other.score("results"),
        ["the same", "the same", "⚠ marks differs", "the same"]
    );
}

#[test]
fn a_pinned_run_races_the_edited_kernel_and_travels_in_the_link() {
    let mut tab = Tab::open(PLAYGROUND);
    tab.fill("__global__ void k() { if (threadIdx.x % 2) doWork(44); else doWork(50); }");
    tab.act(RunAction::Pin);
    tab.replace("% 2", "< 99");
    assert_eq!(tab.score("cycles"), ["99", "48"]);
    tab.go_to(3);
    tab.reload();
    assert_eq!(tab.score("saving over pinned 1"), ["0%", "52%"]);
    assert_eq!(tab.scene().position, 3);
    tab.command(Command::SwapWithPinned(0));
    assert_eq!(tab.score("cycles"), ["48", "99"]);
    tab.command(Command::Unpin(0));
    assert_eq!(tab.document().show, Show::Warp);
    tab.command(Command::Undo);
    assert_eq!(tab.summary().rivals.len(), 2);
}

#[test]
fn only_three_runs_that_work_are_pinned() {
    let mut tab = Tab::open(PLAYGROUND);
    tab.replace(";", "");
    tab.act(RunAction::Pin);
    assert!(tab.notice.take().is_some() && tab.document().pinned.is_empty());
    tab.command(Command::Undo);
    for _ in 0..4 {
        tab.session.act(RunAction::Pin);
    }
    tab.settle();
    assert!(tab.notice.is_some());
    assert_eq!(tab.race().runs.len(), 4);
}
