//! Marking a lecture, and giving it with a clicker.

use super::{BRANCH, Tab, address};
use crate::document::{Command, LectureEdit, MarkPart};
use crate::figure::Panel;
use crate::session::RunAction;

const ON: RunAction = RunAction::Click { forwards: true };
const BACK: RunAction = RunAction::Click { forwards: false };

fn write(tab: &mut Tab, moment: usize, part: MarkPart, text: &str) {
    let text = text.into();
    tab.command(Command::Lecture(LectureEdit::Write { moment, part, text }));
}

fn caption(tab: &Tab) -> &str {
    &tab.document().lecture.current_mark().unwrap().caption
}

/// Moments at steps 2, 3 and 4. The first asks for the idle slots, which are 28.
fn marked() -> Tab {
    let mut tab = Tab::open(BRANCH);
    tab.act(RunAction::Reveal(None));
    for (moment, caption) in ["One", "Two", "Three"].into_iter().enumerate() {
        tab.go_to(moment as u64 + 2);
        tab.act(RunAction::MarkMoment);
        write(&mut tab, moment, MarkPart::Caption, caption);
    }
    write(&mut tab, 0, MarkPart::Ask, "idle_slots");
    tab
}

fn link(tab: &Tab) -> String {
    tab.document().link_to_lecture().encode().unwrap()
}

#[test]
fn a_clicker_walks_through_a_lecture_from_its_link() {
    let mut tab = Tab::open(&link(&marked()));
    tab.command(Command::Present(true));
    assert_eq!((caption(&tab), tab.scene().position), ("One", 2));
    assert_eq!(tab.summary().answer, None);
    tab.act(ON);
    assert_eq!((caption(&tab), tab.summary().answer), ("One", Some(28)));
    tab.command(Command::TogglePanel(Panel::Ballots));
    tab.act(ON);
    assert_eq!((caption(&tab), tab.scene().position), ("Two", 3));
    assert!(tab.document().hides(Panel::Ballots));
    tab.act(BACK);
    assert!(tab.document().has_open_question() && tab.summary().overview.is_none());
}

#[test]
fn a_clicker_that_runs_ahead_reveals_and_then_moves_on() {
    let link = link(&marked());
    let mut tab = Tab::open(BRANCH);
    for (clicks, wanted) in [(1, "One"), (3, "Three"), (9, "Three")] {
        tab.session.command(address(&link)).unwrap();
        for _ in 0..clicks {
            tab.session.act(ON);
        }
        tab.settle();
        assert_eq!(caption(&tab), wanted);
        assert!(!tab.document().has_open_question());
    }
}

#[test]
fn moments_are_arranged_and_the_lecture_is_kept() {
    let mut tab = marked();
    for edit in [
        LectureEdit::MoveDown(0),
        LectureEdit::Remove(0),
        LectureEdit::BringBackRemoved,
        LectureEdit::Title("Week 2".into()),
        LectureEdit::Open(2),
    ] {
        tab.command(Command::Lecture(edit));
    }
    tab.go_to(6);
    tab.act(RunAction::ReplaceMoment(2));
    tab.reload();
    assert_eq!((caption(&tab), tab.scene().position), ("Three", 6));
    let moments = &tab.document().lecture.moments;
    assert_eq!(
        Vec::from_iter(moments.iter().map(|mark| &mark.caption)),
        ["Two", "One", "Three"]
    );
    assert_eq!(tab.document().offered, None);
    tab.command(Command::Lecture(LectureEdit::Close));
    tab.save();
    assert_eq!(tab.storage.titles(), ["Week 2"]);
}

#[test]
fn the_plain_address_opens_the_lecture() {
    let mut tab = marked();
    tab.save();
    let other = Tab::open_in(&tab.storage, "");
    assert_eq!(other.document().lecture.moments.len(), 3);
}

#[test]
fn presenting_hides_a_rehearsed_answer_and_clicks_on_to_the_next_page() {
    let mut tab = Tab::open(BRANCH);
    tab.act(RunAction::Reveal(Some(7)));
    tab.go_to(0);
    tab.command(Command::Present(true));
    assert_eq!(tab.summary().answer, None);
    tab.act(ON);
    assert_eq!(tab.scene().position, 1);
    tab.go_to(u64::MAX);
    tab.act(ON);
    assert_eq!(tab.summary().answer, Some(7));
    tab.go_to(u64::MAX);
    tab.act(ON);
    assert_eq!((tab.page_number(), tab.summary().answer), (3, None));
}
