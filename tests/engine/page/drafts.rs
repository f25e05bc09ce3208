//! What the browser keeps, and what a reload or another tab finds.

use super::{BRANCH, PLAYGROUND, Storage, Tab, address, kernel, keystrokes, link_to, typing};
use crate::document::Command;
use crate::document::store::Draft;
use crate::session::RunState;
use serde_json::json;

#[test]
fn a_mended_typo_stays_mended() {
    for by_undo in [false, true] {
        let mut tab = Tab::open(BRANCH);
        let whole = tab.source().to_string();
        tab.replace(";", "");
        tab.save();
        assert!(tab.session.state.problem().is_some());
        assert_eq!(Tab::open_in(&tab.storage, "").source(), tab.source());
        tab.command(if by_undo {
            Command::Undo
        } else {
            typing(&whole)
        });
        tab.save();
        let other = Tab::open_in(&tab.storage, "");
        assert_eq!(other.source(), whole);
        assert_eq!(other.document().restorable_draft(), None);
    }
}

#[test]
fn a_typo_that_was_typed_over_and_then_mended_is_not_offered() {
    let mut tab = Tab::open(BRANCH);
    tab.replace(";", "");
    tab.fill("");
    tab.command(Command::Undo);
    tab.command(Command::Undo);
    tab.save();
    assert_eq!(tab.document().restorable_draft(), None);
}

#[test]
fn a_playground_that_was_cleared_opens_as_it_was_mended() {
    let mut tab = Tab::open(PLAYGROUND);
    let whole = tab.source().to_string();
    tab.replace(";", "");
    for command in [
        Command::New,
        Command::Undo,
        typing(&whole),
        typing(""),
        Command::OpenPlayground,
    ] {
        tab.command(command);
    }
    assert_eq!(tab.source(), whole);
}

#[test]
fn a_kernel_that_is_typed_over_stays_among_the_drafts() {
    let mut tab = Tab::open(PLAYGROUND);
    tab.fill(&kernel("first"));
    for keystroke in keystrokes(&kernel("second")) {
        tab.command(keystroke);
        tab.save();
    }
    tab.reload();
    assert_eq!(tab.source(), kernel("second"));
    assert_eq!(tab.storage.titles(), ["first", "second"]);
    assert_eq!(Draft::all(&tab.storage)[1].preview(&[]), [kernel("first")]);
}

#[test]
fn drafts_of_one_name_show_where_they_differ() {
    let mut tab = Tab::open(PLAYGROUND);
    for remark in ["// one", "// two"] {
        tab.command(Command::New);
        tab.command(Command::Type {
            source: format!("{}\n\n{remark}", kernel("same")),
            continues: false,
        });
        tab.save();
    }
    let all = Draft::all(&tab.storage);
    let previews: Vec<_> = all.iter().map(|draft| draft.preview(&all)).collect();
    assert_eq!(previews, [["// two"], ["// one"]]);
}

#[test]
fn new_and_reset_keep_the_work_even_when_they_are_redone() {
    for (fragment, command) in [(PLAYGROUND, Command::New), (BRANCH, Command::ResetEdits)] {
        let mut tab = Tab::open(fragment);
        tab.replace(";", "; // mine");
        for command in [command, Command::Undo, Command::Redo] {
            tab.command(command);
            tab.save();
            assert!(tab.storage.sources().contains("// mine"), "{fragment}");
        }
        assert!(!tab.source().contains("// mine"));
    }
}

#[test]
fn a_reload_finds_the_edit_and_offers_nothing() {
    for fragment in [BRANCH, PLAYGROUND] {
        let mut tab = Tab::open(fragment);
        tab.replace(";", "; // mine");
        tab.save();
        tab.command(Command::TurnPage(1));
        tab.reload();
        assert!(tab.source().contains("// mine"));
        assert_eq!(tab.document().offered, None);
        tab.replace("mine", "still mine");
        tab.save();
        assert_eq!(tab.storage.titles().len(), 1);
    }
}

#[test]
fn a_reload_just_after_typing_loses_nothing() {
    for fragment in [BRANCH, PLAYGROUND] {
        let mut tab = Tab::open(fragment);
        tab.replace(";", "; // mi");
        tab.save();
        let stale = tab.address();
        tab.replace("// mi", "// mine");
        tab.reload_at(&stale);
        assert!(tab.source().contains("// mine"));
        assert_eq!(tab.document().offered, None);
        assert!(
            !Tab::open_in(&tab.storage, &stale)
                .source()
                .contains("// mine")
        );
    }
}

#[test]
fn a_link_wins_over_a_draft_which_can_be_had_back() {
    let mut tab = Tab::open(BRANCH);
    tab.fill(&kernel("mine"));
    tab.save();
    assert_eq!(Tab::open_in(&tab.storage, "").source(), kernel("mine"));
    let mut tab = Tab::open_in(&tab.storage, "#lesson/filter/1");
    assert!(tab.source().contains("void filter"));
    tab.command(Command::OpenDraft(tab.document().offered.clone().unwrap()));
    assert_eq!(tab.source(), kernel("mine"));
    tab.replace("}", "}\n");
    tab.reload();
    assert_eq!(tab.storage.titles(), ["mine"]);
}

#[test]
fn what_is_only_looked_at_is_not_kept() {
    let mut tab = Tab::open(BRANCH);
    tab.turn_knob("cost_a", "5");
    tab.command(Command::TurnPage(1));
    tab.command(Command::OpenPlayground);
    tab.command(address(&link_to(json!({"source": kernel("sent")}))));
    tab.reload();
    assert!(tab.storage.titles().is_empty());
}

#[test]
fn two_tabs_that_edit_one_draft_both_keep_their_work() {
    let mut here = Tab::open(BRANCH);
    here.fill(&kernel("first"));
    here.save();
    let mut there = Tab::open_in(&here.storage, "");
    there.fill(&kernel("there"));
    there.save();
    assert_eq!(here.storage.titles(), ["there"]);
    here.fill(&kernel("here"));
    here.save();
    assert_eq!(here.storage.titles(), ["here", "there"]);
}

#[test]
fn mending_in_one_tab_deletes_nothing_of_anothers() {
    let mut here = Tab::open(BRANCH);
    here.replace(";", "");
    here.save();
    let mut there = Tab::open_in(&here.storage, "");
    there.replace("threadIdx.x", "threadIdx.x; // there");
    there.save();
    here.command(Command::Undo);
    here.save();
    assert!(here.storage.sources().contains("// there"));
}

#[test]
fn full_storage_says_so_destroys_nothing_and_is_tried_again() {
    let storage = Storage::default();
    let mut tab = Tab::open_in(&storage, PLAYGROUND);
    tab.fill(&kernel("kept"));
    tab.save();
    storage.lock().is_full = true;
    let longer = format!("{}\n// a remark for which there is no room", kernel("kept"));
    tab.fill(&longer);
    tab.save();
    assert!(
        tab.notice
            .take()
            .unwrap()
            .message
            .contains("could not be saved")
    );
    assert_eq!(
        (tab.source(), &tab.session.state),
        (&*longer, &RunState::Ready)
    );
    assert_eq!(Tab::open_in(&storage, "").source(), kernel("kept"));
    tab.save();
    assert_eq!(tab.notice, None);

    storage.lock().is_full = false;
    tab.save();
    assert_eq!(Tab::open_in(&storage, "").source(), longer);
}
