//! Predictions: nothing gives the answer away until the student has committed.

use super::{BRANCH, Tab, typing};
use crate::document::{Command, Prediction};
use crate::figure::Part;
use crate::lessons::{self, Show};
use crate::runner::{News, Reply, Stage};
use crate::session::RunAction;

#[track_caller]
pub fn assert_veiled(replies: &[Reply]) {
    for reply in replies {
        let Reply::News { news, .. } = reply else {
            continue;
        };
        assert!(!matches!(news, News::Answered(_)));
        let News::Drawn { summary, scene } = news else {
            continue;
        };
        if let Some(summary) = summary {
            assert_eq!(
                (summary.answer, &summary.overview, &summary.mistakes),
                (None, &None, &None)
            );
            assert!(summary.warps.iter().all(String::is_empty));
        }
        let Some(scene) = scene else { continue };
        match &scene.stage {
            Stage::Warp(views) => assert_eq!(views.extent.until, scene.cycles),
            Stage::Race(views) => assert!(!views.is_whole && views.extent.until == views.now),
            Stage::Study(sheet) => assert!(sheet.is_none()),
            Stage::Speed { is_veiled } => assert!(is_veiled),
            Stage::Chart | Stage::Host(_) => {}
        }
    }
}

#[test]
fn no_reply_holds_the_answer_until_it_is_checked() {
    let mut tab = Tab::open(BRANCH);
    tab.go_to(2);
    tab.replace(";", "; // mine");
    tab.act(RunAction::Pin);
    tab.command(Command::Show(Show::Study));
    tab.command(Command::Show(Show::Warp));
    assert_veiled(&tab.heard);

    tab.act(RunAction::Reveal(Some(4)));
    let said = Prediction {
        said: Some(4),
        was: 7,
    };
    assert_eq!(
        (tab.document().prediction(), tab.summary().answer),
        (Some(said), Some(7))
    );
    assert!(tab.account().contains("Path B runs, cycle 4 of 4"));
    tab.turn_knob("cost_a", "1");
    tab.reload();
    assert_eq!(
        (tab.document().prediction(), tab.summary().answer),
        (Some(said), Some(5))
    );

    tab.heard.clear();
    tab.act(RunAction::AskAgain);
    assert_eq!((tab.scene().position, tab.summary().answer), (0, None));
    assert_veiled(&tab.heard);
}

#[test]
fn a_check_with_a_typo_leaves_the_question_open() {
    let mut tab = Tab::open(BRANCH);
    tab.session
        .command(typing(&tab.source().replace(';', "")))
        .unwrap();
    tab.act(RunAction::Reveal(Some(7)));
    assert!(tab.document().has_open_question() && tab.notice.is_some());
    tab.command(Command::Undo);
    assert_veiled(&tab.heard);
    tab.act(RunAction::Reveal(Some(7)));
    assert_eq!(tab.summary().answer, Some(7));
}

#[test]
fn an_answer_that_crosses_an_edit_still_counts() {
    let mut tab = Tab::open(BRANCH);
    tab.session.act(RunAction::Reveal(Some(4)));
    tab.work(usize::MAX);
    tab.replace(";", "; // mine");
    assert_eq!(
        tab.document().prediction(),
        Some(Prediction {
            said: Some(4),
            was: 7
        })
    );
}

#[test]
fn an_answer_that_crosses_a_page_turn_does_not_unveil_the_next() {
    let mut tab = Tab::open(BRANCH);
    tab.session.act(RunAction::Reveal(Some(4)));
    tab.work(usize::MAX);
    tab.command(Command::TurnPage(1));
    assert!(tab.document().has_open_question());
    assert_eq!(
        (tab.summary().answer, &tab.summary().overview),
        (None, &None)
    );
}

#[test]
fn a_row_is_blank_until_it_is_marked() {
    let lesson = lessons::find("filter").unwrap();
    let page = lesson.pages.iter().position(|page| page.fill_in.is_some());
    let mut tab = Tab::open(&format!("#lesson/filter?page={}", page.unwrap() + 1));
    let blanks = |tab: &Tab| {
        let parts = &tab.warp().picture.as_ref().unwrap().parts;
        parts.iter().find_map(|part| match part {
            Part::Blanks(row) => Some(row.cells.len()),
            _ => None,
        })
    };
    let cells = blanks(&tab).unwrap();
    tab.command(Command::FillIn(vec!["-77".into(); cells]));
    assert_veiled(&tab.heard);
    tab.act(RunAction::Reveal(None));
    assert_eq!(blanks(&tab), None);
    assert!(!tab.summary().mistakes.as_ref().unwrap().is_empty());
}

#[test]
fn a_prediction_stays_with_its_page_in_a_later_revision() {
    let storage = super::Storage::default();
    let mut old = Tab::open_in(&storage, "#lesson/line-of-sight/1?page=2");
    old.act(RunAction::Reveal(None));
    let moved = Tab::open_in(&storage, "#lesson/line-of-sight/2?page=3");
    assert!(moved.document().prediction().is_some());
    let added = Tab::open_in(&storage, "#lesson/line-of-sight/2?page=2");
    assert!(added.document().has_open_question());
}
