//! The links and the files that the page makes and opens.

use super::{PLAYGROUND, Storage, Tab, address, file, kernel, link_to};
use crate::diagnostic::ErrorKind;
use crate::document::{self, Command};
use crate::lessons::{self, Show};
use crate::runner::Move;
use crate::session::{RunAction, RunState};
use crate::tests::hardware;
use serde_json::json;

#[test]
fn a_link_reopens_the_very_step_warp_and_watches() {
    let mut tab = Tab::open(PLAYGROUND);
    let source = hardware("core/break_continue").source;
    tab.command(address(&link_to(json!({"source": source, "block": 48}))));
    tab.act(RunAction::Move(Move::NextWarp { forwards: true }));
    tab.go_to(71);
    tab.command(Command::Watch(vec!["in".into()]));
    tab.command(Command::OpenTab(document::Tab::Memory));
    tab.act(RunAction::ToggleBreakpoint(None));
    let other = Tab::open(&tab.address());
    assert_eq!(
        (other.scene().position, other.summary().followed.warp),
        (71, 1)
    );
    assert_eq!(other.warp().watched, tab.warp().watched);
    assert_eq!(other.account(), tab.account());
    assert_eq!(other.document().draft, tab.document().draft);
    assert_eq!(other.address(), tab.address());
}

#[test]
fn a_link_to_an_unedited_lesson_is_short_and_only_pages_add_history() {
    let mut tab = Tab::open("#lesson/branch-cost/1");
    tab.go_to(4);
    assert_eq!(tab.address(), "#lesson/branch-cost/1?at=145.159.1.1");
    tab.replace(";", ";\n");
    assert!(tab.address().starts_with("#v1.") && tab.left.is_empty());
    tab.command(Command::TurnPage(1));
    tab.command(address(&tab.left[0].encode().unwrap()));
    assert_eq!((tab.page_number(), tab.scene().position), (1, 4));
}

#[test]
fn a_damaged_link_or_file_says_so_and_the_text_stays() {
    let mut tab = Tab::open(PLAYGROUND);
    tab.fill(&kernel("mine"));
    let whole = tab.address();
    for (fragment, kind) in [
        (&whole[..whole.len() - 20], ErrorKind::DamagedLink),
        ("#v2.abc", ErrorKind::Version),
        ("#lesson/nope", ErrorKind::BadInput),
    ] {
        assert_eq!(
            tab.session.command(address(fragment)).unwrap_err().kind,
            kind
        );
        let mut fresh = Tab::blank(&Storage::default());
        assert!(fresh.session.command(address(fragment)).is_err());
        fresh.settle();
        assert_eq!(fresh.session.state, RunState::Ready);
    }
    let bad = file("bad.json", "{\n  \"version\": 1,\n  \"block\": many\n}");
    let error = tab
        .session
        .command(Command::OpenFiles(vec![bad]))
        .unwrap_err();
    assert!(error.message.starts_with("cannot open bad.json, line 3"));
    assert_eq!(tab.address(), whole);
}

fn assert_runs_to_its_end(tab: &mut Tab, has_bug: bool, name: &str) {
    tab.command(Command::Show(Show::Warp));
    let start = tab.account();
    assert!(
        start.contains("is ready") || start.contains("is done"),
        "{name}: {start}"
    );
    tab.go_to(u64::MAX);
    let end = tab.account();
    let is_over = end.contains("kernel ends") || end.contains("warp is done");
    assert!(
        is_over || has_bug && end.contains("stopped"),
        "{name}: {end}"
    );
    // Some starters fail by a finding, which `tests/ladder.rs` checks.
    let is_starter = name.starts_with("write-") && tab.page_number() == 1;
    if !is_starter {
        assert_eq!(tab.summary().finding_count > 0, has_bug, "{name}");
    }
}

#[test]
fn every_page_of_every_lesson_opens_and_runs_to_its_end() {
    let mut tab = Tab::open(PLAYGROUND);
    tab.command(Command::OpenLesson(lessons::first().unwrap().clone()));
    for lesson in lessons::all() {
        for page in 1..=lesson.pages.len() {
            let has_bug = lesson.chapter() == "Bugs" || !lesson.pages[page - 1].finds.is_empty();
            let name = format!("{} {page}", lesson.id);
            assert!(
                tab.document().visit.as_ref().unwrap().lesson == *lesson,
                "{name}"
            );
            assert_eq!(
                (tab.page_number(), &tab.session.state),
                (page, &RunState::Ready),
                "{name}"
            );
            assert_eq!(
                tab.document().show,
                lesson.pages[page - 1].opens_on,
                "{name}"
            );
            if tab.document().has_open_question() {
                super::questions::assert_veiled(&tab.heard);
            }
            if lesson.is_program() {
                let program = tab.program();
                assert_eq!(program.finding_count, usize::from(has_bug), "{name}");
                assert!(!program.is_cut_short, "{name}");
                tab.go_to(u64::MAX);
            } else {
                assert_runs_to_its_end(&mut tab, has_bug, &name);
            }
            assert_eq!(tab.notice, None, "{name}");
            tab.heard.clear();
            tab.command(Command::TurnPage(1));
        }
    }
}
