//! Making a course, and following one.

use super::writing::{edit, from_template};
use super::{Storage, Tab, address};
use crate::diagnostic::ErrorKind;
use crate::document::store::Draft;
use crate::document::{Command, Course, CourseEdit, LessonEdit, Shelf, Writing};
use crate::lessons;
use crate::session::RunAction;

fn add(tab: &mut Tab, id: &str) {
    let lesson = lessons::find(id).unwrap().clone();
    tab.command(Command::Course(CourseEdit::Add(vec![lesson])));
}

fn link(tab: &Tab) -> String {
    tab.document().course.as_ref().unwrap().encode().unwrap()
}

fn open_id(tab: &Tab) -> &str {
    &tab.document().visit.as_ref().unwrap().lesson.id
}

fn ids(shelves: &[Shelf]) -> Vec<&str> {
    let lessons = shelves.iter().flat_map(|shelf| &shelf.lessons);
    lessons.map(|(_, lesson)| lesson.id.as_str()).collect()
}

/// Its course is `data-race`, the lesson that it is writing, and `loops`.
fn instructor() -> Tab {
    let mut tab = from_template();
    let own = tab.document().own_lessons();
    tab.command(Command::Course(CourseEdit::Add(own)));
    add(&mut tab, "data-race");
    add(&mut tab, "scan");
    add(&mut tab, "loops");
    add(&mut tab, "loops");
    tab.command(Command::Course(CourseEdit::Title("Week <1>".into())));
    tab.command(Command::Course(CourseEdit::MoveDown(0)));
    tab.command(Command::Course(CourseEdit::Remove(2)));
    tab
}

#[test]
fn a_student_follows_the_course_in_its_order_through_reloads() {
    let mut tab = Tab::open(&link(&instructor()));
    assert_eq!(open_id(&tab), "data-race");
    tab.reload();
    let course = tab.document().course.clone().unwrap();
    assert_eq!(course.title, "Week <1>");
    let order = ["data-race", "own-my-lesson", "loops"];
    assert_eq!(ids(&tab.document().shelves(Some(&course))), order);

    let mut seen = vec![open_id(&tab).to_string()];
    for _ in 0..20 {
        tab.command(Command::TurnPage(1));
        seen.push(open_id(&tab).into());
    }
    seen.dedup();
    assert_eq!(seen, order);

    tab.command(Command::Course(CourseEdit::Leave));
    tab.reload();
    assert!(tab.document().course.is_none());
    assert_eq!(tab.document().next_lesson().unwrap().id, "ballots");
    let kept = Draft::all_of(&tab.storage, Draft::OF_COURSE);
    tab.command(Command::OpenDraft(kept[0].clone()));
    assert!(tab.document().course == Some(course));
}

#[test]
fn its_link_opens_the_first_lesson_that_is_not_done() {
    let link = link(&instructor());
    let mut tab = Tab::open(&link);
    tab.pass_check();
    let mut tab = Tab::open_in(&tab.storage, &link);
    assert_eq!(open_id(&tab), "own-my-lesson");
    tab.command(Command::TurnPage(1));
    tab.act(RunAction::Reveal(Some(1)));
    tab.command(address(&link));
    assert_eq!(open_id(&tab), "loops");
    assert_eq!(Draft::all_of(&tab.storage, Draft::OF_COURSE).len(), 1);
}

#[test]
fn a_correction_reaches_each_course_that_has_the_lesson() {
    let mut tab = instructor();
    tab.command(Command::Course(CourseEdit::New));
    let own = tab.document().own_lessons();
    tab.command(Command::Course(CourseEdit::Add(own)));
    edit(&mut tab, LessonEdit::Title("Guards".into()));
    tab.command(Command::Write(Writing::Stop));
    let drafts = Draft::all_of(&tab.storage, Draft::OF_COURSE);
    assert_eq!(drafts.len(), 2);
    for link in drafts.into_iter().map(|it| it.link).chain([link(&tab)]) {
        let course = Course::decode(&link).unwrap().unwrap();
        assert!(course.lessons.iter().any(|it| it.title == "Guards"));
    }
}

#[test]
fn a_cut_link_is_refused_and_the_followed_course_stays() {
    let mut tab = instructor();
    let whole = link(&tab);
    let error = tab.session.command(address(&whole[..whole.len() / 2]));
    assert_eq!(error.unwrap_err().kind, ErrorKind::DamagedLink);
    assert_eq!(link(&tab), whole);

    let mut fresh = Tab::blank(&Storage::default());
    assert!(fresh.session.command(address("#course.x")).is_err());
    assert_eq!(open_id(&fresh), "start");
}

#[test]
fn the_released_link_opens() {
    let tab = Tab::open(include_str!("../../released/course.txt").trim());
    let course = tab.document().course.as_ref();
    let order = ["data-race", "own-my-lesson", "loops"];
    assert_eq!(ids(&tab.document().shelves(course)), order);
}

#[test]
fn a_search_needs_each_word() {
    let shelves = Tab::open("#playground").document().shelves(None);
    let found = Shelf::search(&shelves, " BUGS  reading too soon");
    assert_eq!(ids(&found), ["data-race"]);
    assert!(Shelf::search(&shelves, "") == shelves);
}
