//! An instructor's lesson is as good as a built-in one.

use super::questions::assert_veiled;
use super::{BRANCH, Tab};
use crate::document::Command;
use crate::export::{self, Choice};
use crate::lessons::{self, Lesson};
use crate::scenario::link::Link;
use crate::scenario::sliced::at_once;
use crate::session::RunAction;

/// A copy of a built-in lesson, with one change.
fn open_copy(id: &str, old: &str, new: &str) -> Tab {
    let mut files = lessons::find(id).unwrap().files.clone();
    files.insert("lesson.md".into(), files["lesson.md"].replace(old, new));
    let mut tab = Tab::open(BRANCH);
    tab.heard.clear();
    tab.command(Command::OpenLesson(Lesson::read(&files).unwrap()));
    tab
}

#[test]
fn its_link_keeps_its_pages_its_knobs_and_its_question() {
    let mut tab = open_copy("branch-cost", "cost_b = 4", "cost_b = 9");
    tab.command(Command::TurnPage(1));
    tab.turn_knob("cost_a", "5");
    tab.save();
    assert!(tab.address().starts_with("#v1."));

    let mut tab = Tab::open(&tab.address());
    assert_eq!((tab.page_number(), tab.knob_value("cost_a")), (2, "5"));
    assert_veiled(&tab.heard);
    tab.act(RunAction::Reveal(Some(1)));
    assert_eq!(tab.summary().answer, Some(14));

    tab.replace("doWork(COST_A)", "doWork(2)");
    tab.reload();
    assert_eq!((tab.page_number(), tab.summary().answer), (2, Some(11)));
    tab.command(super::address(BRANCH));
    assert!(tab.document().has_open_question() && !tab.source().contains("doWork(2)"));
}

#[test]
fn its_rivals_race_and_are_exported() {
    let mut tab = open_copy("branch-distribution", "\"Before\"", "\"<b>Old\"");
    tab.save();
    let link = Link::decode(&tab.address()).unwrap();
    let figure = at_once(export::figure(&link, Choice::default())).unwrap();
    let svg = figure.to_string();
    assert!(svg.contains("&lt;b&gt;Old") && svg.contains("After") && !svg.contains("<b>"));
}
