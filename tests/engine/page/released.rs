//! The links, files and stored keys of `tests/released/`, which every later page must open.

use super::{BRANCH, Storage, Tab, file};
use crate::document::store::{Draft, Store};
use crate::document::{Command, LectureEdit, Prediction};
use crate::lessons;
use crate::scenario::link::Link;
use crate::session::RunState;
use crate::tests::{follow, moment};
use crate::trace::Goal;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The engine, without the page, says where the link stands.
#[track_caller]
fn assert_stands_at(tab: &Tab, link: &Link) {
    let goal = link.view.at.map_or(Goal::Start, Goal::Bookmark);
    let trace = follow(&lessons::open(link).unwrap().0, link.view.warp, goal);
    let scene = tab.scene();
    assert_eq!(tab.session.state, RunState::Ready);
    assert_eq!(
        (scene.position, scene.last_position),
        (trace.goal_step, trace.end.steps)
    );
    assert_eq!(scene.cycles, moment(&trace, trace.goal_step).tally.cycles);
    assert_eq!(
        (scene.place.warp, scene.place.at),
        (link.view.warp, link.view.at)
    );
}

/// `released` is an object, each of whose keys must be as it was.
#[track_caller]
fn assert_holds(now: &Value, released: &str) {
    for (key, value) in serde_json::from_str::<BTreeMap<String, Value>>(released).unwrap() {
        assert_eq!(now[&key], value, "{key}");
    }
}

fn opened(text: &str) -> Tab {
    let mut tab = Tab::open(BRANCH);
    tab.command(Command::OpenFiles(vec![file("released.json", text)]));
    tab
}

fn saved(tab: &Tab) -> Value {
    serde_json::from_str(&tab.document().link_for_file().to_file()).unwrap()
}

#[test]
fn released_links_open_at_their_step() {
    let lines = include_str!("../../released/links.txt").lines();
    for line in lines.filter(|line| !line.starts_with("//")) {
        let fields = Vec::from_iter(line.split('\t'));
        let tab = Tab::open(fields[0]);
        assert_stands_at(&tab, &Link::decode(fields[0]).unwrap());
        assert_eq!(tab.scene().now.unwrap().span.text(tab.source()), fields[1]);
    }
}

#[test]
fn released_links_keep_what_was_on_the_screen() {
    let text = std::fs::read_to_string("tests/released/views.txt").unwrap();
    for line in text.lines().filter(|line| !line.starts_with("//")) {
        let (link, view) = line.split_once('\t').unwrap();
        let tab = Tab::open(link);
        assert_eq!((&tab.session.state, &tab.notice), (&RunState::Ready, &None));
        assert_holds(&json!(tab.document().link().view), view);
    }
}

#[test]
fn released_programs_open_whole_and_save_as_they_were() {
    for text in [
        include_str!("../../released/program.json"),
        include_str!("../../released/exercise-with-main.json"),
        include_str!("../../released/handout-with-main.json"),
    ] {
        let tab = opened(text);
        assert_eq!(tab.program().finding_count, 0);
        assert_holds(&saved(&tab), text);
    }
}

#[test]
fn released_files_open_whole_and_save_as_they_were() {
    for text in [
        include_str!("../../released/exercise.json"),
        include_str!("../../released/handout.json"),
        include_str!("../../released/lecture.json"),
    ] {
        let mut tab = opened(text);
        assert_stands_at(&tab, &Link::from_json(text).unwrap());
        assert_holds(&saved(&tab), text);
        for index in 0..tab.document().lecture.moments.len() {
            tab.command(Command::Lecture(LectureEdit::Open(index)));
            assert_stands_at(&tab, &tab.document().lecture.link_to(index).unwrap());
        }
    }
}

fn storage_with(text: &str) -> Storage {
    let storage = Storage::default();
    for (key, value) in serde_json::from_str::<BTreeMap<String, String>>(text).unwrap() {
        storage.set(key.strip_prefix("warpscope.").unwrap(), &value);
    }
    storage
}

#[test]
fn released_storage_opens() {
    let storage = storage_with(include_str!("../../released/storage.json"));
    let drafts = Draft::all(&storage);
    assert!(Tab::open_in(&storage, "").source().contains("my own note"));

    let mut tab = Tab::open_in(&storage, BRANCH);
    let said = Prediction {
        said: Some(5),
        was: 7,
    };
    assert_eq!(
        (tab.document().prediction(), tab.summary().answer),
        (Some(said), Some(7))
    );
    tab.command(Command::OpenDraft(
        tab.document().restorable_draft().unwrap(),
    ));
    assert!(tab.source().contains("my own note"));
    for draft in &drafts {
        tab.command(Command::OpenDraft(draft.clone()));
        assert_stands_at(&tab, &Link::decode(&draft.link).unwrap());
    }
    assert_eq!(tab.document().lecture.moments.len(), 2);
    tab.save();
    assert_eq!(Draft::all(&storage), drafts);
}

const OF_A_COURSE: &str = include_str!("../../released/storage-of-a-course.json");

#[test]
fn a_released_course_is_still_followed_with_its_progress() {
    let storage = storage_with(OF_A_COURSE);
    let tab = Tab::open_in(&storage, "");
    let document = tab.document();
    assert_eq!(document.course.as_ref().unwrap().title, "Week 1");
    let own = &document.visit.as_ref().unwrap().lesson;
    assert_eq!(own.id, "own-my-lesson");
    for lesson in [own, lessons::find("data-race").unwrap()] {
        assert!(document.record().attainment(lesson).is_done());
    }
    let of_second_revision = Tab::open_in(&storage, "#lesson/quicksort/2?page=3");
    let shown = Prediction { said: None, was: 5 };
    assert_eq!(of_second_revision.document().prediction(), Some(shown));
}

#[test]
fn a_reload_catches_up_with_what_a_release_had_open() {
    let mut tab = Tab::blank(&storage_with(OF_A_COURSE));
    tab.command(Command::OpenAddress {
        fragment: "#lesson/loops/2?page=2".into(),
        is_reload: true,
    });
    assert_eq!(tab.scene().position, 2);
}
