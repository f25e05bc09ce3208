//! What holds for every lesson.

use super::{trace, visit};
use crate::figure::Panel;
use crate::lessons::edits::Edits;
use crate::lessons::{self, KnobKind, Visit, check};
use crate::scenario::link::Link;
use crate::scenario::{Scenario, sliced};

/// In the course's order, with each lesson's revisions from the first to the current one.
fn every_page() -> impl Iterator<Item = Visit> {
    let mut revisions = Vec::from_iter(lessons::every_revision());
    revisions.sort_by_key(|lesson| (place_in_course(&lesson.id), lesson.revision));
    revisions.into_iter().flat_map(Visit::of_each_page)
}

fn every_kernel_page() -> impl Iterator<Item = Visit> {
    every_page().filter(|visit| !visit.lesson.is_program())
}

fn place_in_course(id: &str) -> usize {
    let place = lessons::all().position(|lesson| lesson.id == id);
    place.unwrap_or_else(|| panic!("there is no lesson {id}"))
}

fn name(visit: &Visit) -> String {
    let lesson = &visit.lesson;
    format!(
        "{}/{} page {}",
        lesson.id,
        lesson.revision,
        visit.page_index + 1
    )
}

#[test]
fn every_revision_up_to_the_current_one_opens_by_its_link() {
    let mut count = 0;
    for current in lessons::all() {
        for revision in 1..=current.revision {
            let link = Link::decode(&format!("#lesson/{}/{revision}", current.id)).unwrap();
            let opened = lessons::open(&link).unwrap().1.unwrap().lesson;
            assert_eq!((&opened.id, opened.revision), (&current.id, revision));
            count += 1;
        }
    }
    assert_eq!(lessons::every_revision().count(), count);
}

#[test]
fn each_lesson_has_its_own_place_and_the_suggested_path_goes_through_every_chapter() {
    let chapters = lessons::chapters();
    assert!(chapters.is_sorted_by(|one, next| one.number < next.number && next.number < 20));
    for chapter in chapters {
        let title = chapter.title;
        let listings = Vec::from_iter(chapter.lessons.iter().map(|lesson| &lesson.listing));
        assert!(listings.iter().all(|it| it.chapter == title), "{title}");
        assert!(listings.is_sorted_by(|a, b| a.order < b.order), "{title}");
        assert!(listings.iter().any(|it| it.is_suggested), "{title}");
    }
    let suggested = lessons::all().filter(|lesson| lesson.listing.is_suggested);
    assert!((8..=16).contains(&suggested.count()));
}

#[test]
fn a_page_has_32_lanes_unless_fewer_are_its_point() {
    for visit in every_page() {
        let lesson = &visit.lesson;
        if lessons::find(&lesson.id).unwrap() != lesson || lesson.chapter() == "Scans" {
            continue;
        }
        let is_worksheet = lesson.id == "branch-cost" && visit.page_index < 4;
        let is_widened_next = lesson.id == "lockstep" && visit.page_index == 2;
        let has_typed_queues = visit.value_of("layout") == "typed";
        assert_eq!(
            visit.scenario().unwrap().warp_size() < 32,
            is_worksheet || is_widened_next || has_typed_queues || lesson.id == "volta",
            "{}",
            name(&visit)
        );
    }
}

#[test]
fn every_page_runs_clean_and_can_answer_its_question() {
    for visit in every_page() {
        let report = sliced::at_once(check::page(&visit));
        assert_eq!(report.mistakes, [], "{}", name(&visit));
    }
}

#[test]
fn every_question_is_explained_by_a_step_of_its_run() {
    for visit in every_kernel_page().filter(|visit| visit.page().asks()) {
        let name = name(&visit);
        let page = visit.page();
        let run = trace(&visit.scenario().unwrap());
        if let Some(fill_in) = &page.fill_in {
            let mistakes = fill_in.mistakes(&run, &[]).unwrap();
            assert!(!mistakes.is_empty() && run.outcome.warps == 1, "{name}");
        }
        if let Some(question) = &page.question {
            let step = question.answer(&run).unwrap().step;
            assert!((1..=run.end.steps).contains(&step), "{name}");
        }
    }
}

#[test]
fn every_page_has_what_its_leading_view_shows() {
    for visit in every_kernel_page() {
        let name = name(&visit);
        let page = visit.page();
        let scenario = visit.scenario().unwrap();
        // A built-in lesson leaves nothing to be guessed.
        scenario.prepare().unwrap();
        match page.lead {
            Panel::Picture => assert!(!scenario.pictures.is_empty(), "{name}"),
            Panel::Memory => assert!(!page.memory.is_empty(), "{name}"),
            other => assert!(!Panel::AROUND.contains(&other), "{name}"),
        }
    }
}

#[test]
fn every_knob_of_every_page_runs_clean_at_its_extremes() {
    // The knobs of `volta` are there to break it, as `independent/lesson.rs` checks.
    for visit in every_page().filter(|visit| visit.lesson.id != "volta") {
        for knob in visit
            .page()
            .knobs
            .iter()
            .map(|id| visit.lesson.knob(id).unwrap())
        {
            let values = knob.kind.samples();
            let scenarios: Vec<Scenario> = values
                .iter()
                .map(|value| visit.turn(&knob.id, value).unwrap().scenario().unwrap())
                .collect();
            assert!(
                scenarios.len() < 2 || scenarios[0] != scenarios[1],
                "{} does nothing in {}",
                knob.id,
                visit.lesson.id
            );
            for scenario in scenarios.iter().filter(|it| !it.main && !it.is_checked()) {
                let mut findings = trace(scenario).outcome.journal.findings.clone();
                findings.retain(|found| !visit.page().finds.contains(&found.kind));
                assert_eq!(findings, [], "{}, {}", name(&visit), knob.id);
            }
        }
    }
}

#[test]
fn no_text_has_markup_that_is_not_shown() {
    use crate::lessons::text::{Element, Node};
    let mut nodes: Vec<Node> = every_page().flat_map(|it| it.page().nodes()).collect();
    while let Some(node) = nodes.pop() {
        if let Node::Element(element, children) = node {
            assert_ne!(element, Element::Other, "{children:?}");
            nodes.extend(children);
        }
    }
}

fn edited(visit: &Visit, edit: impl Fn(&mut Scenario)) -> Edits {
    let built = visit.scenario().unwrap();
    let mut edits = Edits::default();
    let mut current = built.clone();
    edit(&mut current);
    edits.remember(&built, &current);
    edits
}

#[test]
fn a_knob_changes_its_line_and_keeps_the_students_edits() {
    let start = visit("branch-cost", 1, &[]);
    let edits = edited(&start, |scenario| {
        scenario.source = Some(format!(
            "// mine\n{}",
            scenario
                .source()
                .replace("COST_A 1", "COST_A 9")
                .replace("COST_B 2", "COST_B 7")
        ));
        scenario.step_limit = Some(500);
    });
    let merged = edits.apply_to(
        &start
            .turn("cost_b", "4")
            .unwrap()
            .turn("lanes", "16")
            .unwrap()
            .scenario()
            .unwrap(),
    );
    assert!(merged.knobs_applied);
    assert!(
        merged
            .scenario
            .source()
            .starts_with("// mine\n#define COST_A 9\n#define COST_B 4\n")
    );
    assert_eq!(
        (merged.scenario.step_limit, merged.scenario.warp_size),
        (Some(500), Some(16))
    );
}

#[test]
fn a_knob_whose_line_is_gone_says_so() {
    let start = visit("branch-cost", 1, &[]);
    let edits = edited(&start, |scenario| {
        scenario.source = Some(scenario.source().replace("tx % 2 == 0", "tx > 5"))
    });
    let merged = edits.apply_to(
        &start
            .turn("condition", "tx < 2")
            .unwrap()
            .scenario()
            .unwrap(),
    );
    assert!(!merged.knobs_applied && merged.scenario.source().contains("tx > 5"));
}

#[test]
fn edits_belong_to_their_own_kernel() {
    let first = visit("stack", 1, &[]);
    let second = visit("stack", 2, &[]);
    let edits = edited(&first, |scenario| {
        scenario.source = Some(format!("{}// mine", scenario.source()))
    });
    assert_eq!(
        edits.apply_to(&second.scenario().unwrap()).scenario,
        second.scenario().unwrap()
    );
    assert!(
        edits
            .apply_to(&first.scenario().unwrap())
            .scenario
            .source()
            .ends_with("// mine")
    );
}

#[test]
fn editing_a_knobs_line_turns_the_knob() {
    let start = visit("branch-cost", 2, &[]);
    let adopted = |line: &str| {
        lessons::edits::adopt(
            &start,
            &start.scenario().unwrap().source().replace("COST_B 4", line),
        )
    };
    assert!(adopted("COST_B 9") == start.turn("cost_b", "9").unwrap());
    assert!(adopted("COST_B 99") == start && adopted("COST_B tx") == start);
}

#[test]
fn a_typed_input_stays_on_the_next_page_in_place_of_its_own() {
    let typed = visit("native", 1, &[("queues", "AB,BA")]);
    assert!(typed.on_page(1) == visit("native", 2, &[("queues", "AB,BA")]));
    assert!(typed.on_page(1).on_page(0) == typed);
    assert!(visit("native", 1, &[]).on_page(1) == visit("native", 2, &[]));

    let typed = visit("race-of-policies", 1, &[("queues", "AB,BA")]);
    assert_eq!(typed.on_page(2).scenario(), typed.scenario());
}

#[test]
fn any_typed_input_stays_wherever_it_is_shown_and_the_text_allows() {
    for from in every_page() {
        for knob in &from.lesson.knobs {
            let KnobKind::Data { examples, .. } = &knob.kind else {
                continue;
            };
            for (_, example) in examples {
                let typed = from.turn(&knob.id, example).unwrap();
                if typed.value(knob) == from.value(knob) {
                    continue;
                }
                for (index, page) in from.lesson.pages.iter().enumerate() {
                    let turned = typed.on_page(index);
                    let name = name(&turned);
                    if page.needs_own_input {
                        assert!(turned == Visit::at(&from.lesson, index).unwrap(), "{name}");
                    } else if page.knobs.contains(&knob.id) {
                        assert_eq!(turned.value(knob), *example, "{name}");
                        assert!(turned.applies(knob) && turned.scenario().is_ok(), "{name}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_pages_own_setting_wins_over_any_other_turned_knob() {
    let turned = visit("branch-cost", 2, &[("cost_a", "9")]);
    assert!(turned.on_page(2) == visit("branch-cost", 3, &[]));
    let turned = visit("stack", 1, &[("lanes", "8")]);
    assert!(turned.on_page(1) == visit("stack", 2, &[("lanes", "8")]));
}

#[test]
fn a_refused_value_is_told_the_knobs_label_and_what_it_takes() {
    let refusal = |id, knob, value| {
        visit(id, 1, &[])
            .turn(knob, value)
            .err()
            .unwrap()
            .to_string()
    };
    assert_eq!(
        refusal("branch-cost", "condition", " "),
        "“Condition” cannot be empty: it takes one line of C, such as `tx % 2 == 0`"
    );
    assert_eq!(
        refusal("branch-cost", "cost_a", "13"),
        "“Cost of A” cannot be `13`: it takes a whole number from 0 to 12"
    );
    assert!(refusal("native", "queues", "AC").starts_with("in “Queues”, record 2 of lane 0"));

    for knob in lessons::every_revision().flat_map(|lesson| &lesson.knobs) {
        for value in ["", " ", "?", "1\n?", "-1", "1.5", "99999999999999999999"] {
            if let Err(error) = knob.check(value) {
                assert!(error.message.contains(&knob.label), "{error}");
                assert!(
                    error.hint.is_some() && !error.message.contains("``"),
                    "{error}"
                );
            }
        }
    }
}
