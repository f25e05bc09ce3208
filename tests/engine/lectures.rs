//! Marking, moving and replacing a lecture's moments.

use super::{follow, lesson, moment, trace, visit};
use crate::lessons::measures::measure;
use crate::scenario::Scenario;
use crate::scenario::lecture::Lecture;
use crate::scenario::link::{Link, View};
use crate::trace::Goal;

fn link_at(scenario: &Scenario, step: u64) -> Link {
    let view = View {
        at: moment(&trace(scenario), step).bookmark(),
        ..View::default()
    };
    Link {
        scenario: Some(scenario.clone()),
        view,
        ..Link::default()
    }
}

fn worksheet() -> Scenario {
    visit("branch-cost", 1, &[]).scenario().unwrap()
}

fn three_moments() -> Lecture {
    let mut lecture = Lecture::default();
    let filter = visit("filter", 1, &[]).scenario().unwrap();
    for (scenario, step, caption) in [
        (worksheet(), 2, "a"),
        (filter, 9, "b"),
        (worksheet(), 5, "c"),
    ] {
        lecture.add(link_at(&scenario, step), caption.into(), String::new());
    }
    lecture
}

fn steps(lecture: &Lecture) -> Vec<(String, u64)> {
    let step = |link: Link| {
        follow(
            &link.scenario.unwrap(),
            link.view.warp,
            Goal::Bookmark(link.view.at.unwrap()),
        )
        .goal_step
    };
    lecture
        .moments
        .iter()
        .enumerate()
        .map(|(index, mark)| (mark.caption.clone(), step(lecture.link_to(index).unwrap())))
        .collect()
}

#[test]
fn a_lecture_travels_whole_in_a_link_and_in_a_file() {
    let link = Link {
        lecture: Some(three_moments()),
        ..link_at(&worksheet(), 5)
    };
    assert_eq!(link.lecture.as_ref().unwrap().scenarios.len(), 2);
    assert_eq!(Link::decode(&link.encode().unwrap()).unwrap(), link);
    assert_eq!(Link::from_text(&link.to_file()).unwrap().unwrap(), link);
}

#[test]
fn moments_keep_their_places_when_others_move_or_go() {
    let mut lecture = three_moments();
    lecture.move_down(1);
    assert_eq!(lecture.current, Some(1));
    lecture.remove(0);
    lecture.append(three_moments());
    lecture.remove(0);
    let wanted =
        [("b", 9), ("a", 2), ("b", 9), ("c", 5)].map(|(caption, step)| (caption.to_string(), step));
    assert_eq!(
        (steps(&lecture), lecture.scenarios.len(), lecture.current),
        (wanted.to_vec(), 2, None)
    );
}

#[test]
fn a_change_to_one_moment_leaves_the_others() {
    let mut lecture = three_moments();
    let mut mended = worksheet();
    mended.source = Some(format!("// A new first line.\n{}", mended.source()));
    let other = lecture.link_to(2);
    lecture.replace(0, link_at(&mended, 2));
    assert_eq!(lecture.link_to(0).unwrap().scenario, Some(mended));
    assert_eq!(lecture.link_to(2), other);
}

#[test]
fn a_moment_in_no_scenario_is_refused() {
    let error = Link::from_json(r#"{"version": 1, "lecture": {"moments": [{"scenario": 3}]}}"#)
        .unwrap_err();
    assert!(error.message.contains("moment 1"), "{error}");
}

#[test]
fn an_instructors_questions_are_answered_by_the_run() {
    let worksheet = trace(&worksheet());
    let filter = lesson("filter", &[]);
    let answers = [
        "cycles",
        "busy_slots",
        "idle_slots",
        "deepest_stack",
        "split_warps",
        "next_branch",
        "next_vote",
        "out[0]",
    ]
    .map(|name| measure(name, &worksheet, 0).map(|answer| answer.value));
    assert_eq!(
        answers,
        [
            Some(3),
            Some(12),
            Some(12),
            Some(3),
            Some(1),
            Some(4),
            None,
            None
        ]
    );
    assert_eq!(measure("next_branch", &worksheet, 1), None);
    assert_eq!(measure(" out[ 4 ]", &filter, 0).unwrap().value, 24);
}
