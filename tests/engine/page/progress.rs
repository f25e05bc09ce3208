//! What counts as done, and its file.

use super::{BRANCH, Storage, Tab, file};
use crate::document::store::Store;
use crate::document::{Attainment, Command, Count};
use crate::lessons;
use crate::session::RunAction;

const BUG: &str = "#lesson/data-race";

fn attainment(tab: &Tab, id: &str) -> Attainment {
    let lesson = lessons::find(id).unwrap();
    tab.document().record().attainment(lesson)
}

fn saved(tab: &Tab) -> Command {
    let text = tab.document().progress_file();
    Command::OpenFiles(vec![file("progress.json", &text)])
}

#[test]
fn a_bug_is_done_once_it_is_mended_and_not_by_turning_its_pages() {
    let mut tab = Tab::open(BUG);
    tab.command(Command::TurnPage(1));
    let unmended = attainment(&tab, "data-race");
    assert!(!unmended.is_done());
    assert_eq!(unmended.checks, Count { done: 0, all: 1 });

    let mut tab = Tab::open(BUG);
    tab.pass_check();
    tab.reload();
    let mended = attainment(&tab, "data-race");
    assert!(mended.is_done());
    assert_eq!(mended.checks, Count { done: 1, all: 1 });
}

#[test]
fn what_a_release_counted_as_done_stays_done() {
    let storage = Storage::default();
    storage.set("progress.data-race/1", "seen");
    storage.set("progress.data-race/2", "seen");
    storage.set("progress.branch-cost/2", "5 7");
    let tab = Tab::open_in(&storage, BUG);
    let bug = attainment(&tab, "data-race");
    assert!(bug.is_done());
    assert_eq!(bug.checks.done, 0);
    assert_eq!(attainment(&tab, "branch-cost").questions.done, 1);
}

#[test]
fn a_file_adds_to_progress_and_takes_nothing_away() {
    let mut home = Tab::open(BRANCH);
    home.act(RunAction::Reveal(Some(5)));
    home.command(Command::TurnPage(1));
    home.act(RunAction::Reveal(Some(1)));
    home.command(Command::TurnPage(1));
    home.command(super::address(BUG));
    home.pass_check();

    let mut lab = Tab::open(BRANCH);
    lab.act(RunAction::Reveal(Some(7)));
    lab.command(super::address("#lesson/branch-cost?page=4"));
    lab.act(RunAction::Reveal(Some(2)));
    lab.command(super::address(BRANCH));
    lab.command(saved(&home));
    lab.reload();
    assert_eq!(lab.document().prediction().unwrap().said, Some(7));
    assert_eq!(attainment(&lab, "branch-cost").questions.done, 3);
    assert!(attainment(&lab, "data-race").is_done());

    let before = lab.document().progress_file();
    lab.command(saved(&home));
    assert_eq!(lab.document().progress_file(), before);
}

#[test]
fn the_file_has_what_another_tab_did() {
    let storage = Storage::default();
    let first = Tab::open_in(&storage, BUG);
    Tab::open_in(&storage, BRANCH).act(RunAction::Reveal(Some(5)));
    assert!(first.document().progress_file().contains("\"5 7\""));
}

#[test]
fn the_released_file_opens() {
    let mut tab = Tab::open("#playground");
    let released = include_str!("../../released/progress.json");
    tab.command(Command::OpenFiles(vec![file("progress.json", released)]));
    assert!(attainment(&tab, "data-race").is_done());
    assert_eq!(attainment(&tab, "branch-cost").questions.done, 1);
}

#[test]
fn a_wrong_file_is_refused_by_name_and_changes_nothing() {
    let mut tab = Tab::open(BRANCH);
    let before = tab.document().progress_file();
    for (text, why) in [
        ("__global__ void k() {}", "not a file of progress"),
        (r#"{"version": 1, "source": "k"}"#, "not a file of progress"),
        (&before[..before.len() / 2], "cut short"),
        (r#"{"version": 2, "progress": {}}"#, "version 2"),
        (r#"{"version": 1, "progress": [1]}"#, "damaged"),
        (
            r#"{"version": 1, "progress": {"a/1": "seen", "b/1": "?"}}"#,
            "`b/1`",
        ),
    ] {
        let wrong = Command::BringProgress(vec![file("wrong.json", text)]);
        let message = tab.session.command(wrong).unwrap_err().message;
        assert!(
            message.contains("wrong.json") && message.contains(why),
            "{message}"
        );
    }
    assert_eq!(tab.document().progress_file(), before);
}
