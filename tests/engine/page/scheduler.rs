//! Choosing the scheduler on the page.

use super::{Tab, link_to};
use crate::document::{Command, SettingChange};
use crate::machine::Scheduler;
use crate::tests::hardware;

fn choose(tab: &mut Tab, scheduler: Scheduler) {
    tab.command(Command::Set(SettingChange::Scheduler(scheduler)));
}

#[test]
fn a_finding_offers_the_other_and_a_link_keeps_it() {
    let mut scenario = hardware("independent/shuffle_across_sides");
    scenario.scheduler = None;
    let mut tab = Tab::open(&link_to(serde_json::json!(scenario)));
    assert!(tab.summary().findings[0].may_be_valid && !tab.warp().has_groups);

    choose(&mut tab, Scheduler::Independent);
    tab.go_to(7);
    let opened = Tab::open(&tab.address());
    assert_eq!(opened.summary().findings, []);
    assert_eq!(opened.scene().position, 7);
    assert_eq!(opened.warp().stack[1].note, "waits for 16 lanes");

    choose(&mut tab, Scheduler::Stack);
    assert_eq!(tab.document().draft.scheduler, None);
}

#[test]
fn in_its_lesson_the_menu_turns_the_knob() {
    let mut tab = Tab::open("#lesson/volta/1?page=2");
    choose(&mut tab, Scheduler::Stack);
    assert_eq!(tab.knob_value("scheduler"), "stack");
    assert!(tab.address().starts_with("#lesson/volta/1?"));
}
