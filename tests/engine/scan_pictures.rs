//! Chapter 3's pictures: what they show, how large they are, and what they keep to themselves.

use super::{moment, trace, visit};
use crate::figure::drawing::{Drawing, Handle};
use crate::figure::frame::{Form, Shape};
use crate::figure::layout::{Columns, picture};
use crate::figure::style::Style;
use crate::figure::{Part, Picture};
use crate::lessons::{self, Visit};
use crate::scenario::Scenario;
use crate::scenario::link::Link;
use crate::trace::Moment;

fn every_page() -> Vec<Visit> {
    let mut pages = Vec::new();
    for lesson in lessons::chapters().remove(2).lessons {
        pages.extend((0..lesson.pages.len()).map(|page| Visit::at(lesson, page).unwrap()));
    }
    pages
}

fn parts(scenario: &Scenario, moment: &Moment, hides_future: bool) -> Vec<Part> {
    let drawn = |picture: &Picture| picture.draw(moment, hides_future).unwrap().unwrap();
    scenario.pictures.iter().map(drawn).collect()
}

/// A page's drawing at the end of a phase, which counts from 1, or else at the run's end.
fn drawing(page: &Visit, part: usize, phase: Option<usize>, hides_future: bool) -> Drawing {
    let scenario = page.scenario().unwrap();
    let run = trace(&scenario);
    let step = phase.map_or(u64::MAX, |phase| run.history.phase_ends[phase - 1]);
    match parts(&scenario, &moment(&run, step), hides_future).remove(part) {
        Part::Drawing(drawing) => drawing,
        other => panic!("{other:?}"),
    }
}

fn flattened(shapes: &[Shape]) -> Vec<&Shape> {
    let mut all = Vec::new();
    for shape in shapes {
        match &shape.form {
            Form::Arriving { shapes, .. } => all.extend(flattened(shapes)),
            _ => all.push(shape),
        }
    }
    all
}

fn count(drawing: &Drawing, style: Style) -> usize {
    let shapes = flattened(&drawing.shapes);
    shapes.iter().filter(|shape| shape.style == style).count()
}

/// The texts at each height.
fn lines(drawing: &Drawing) -> Vec<String> {
    let mut texts = Vec::new();
    for shape in flattened(&drawing.shapes) {
        if let Form::Text(text) = &shape.form {
            texts.push(text);
        }
    }
    let mut lines = Vec::new();
    for line in texts.chunk_by(|one, next| one.at.1 == next.at.1) {
        let words: Vec<&str> = line.iter().map(|text| text.text.as_str()).collect();
        lines.push(words.join(" "));
    }
    lines
}

#[test]
fn the_filter_keeps_the_rounds_of_its_sum() {
    let page = visit("filter", 1, &[]);
    let rounds = drawing(&page, 2, Some(4), false);
    assert_eq!(
        lines(&rounds),
        ["1 1 0 0 1 1 1 2 1 1", "1 1 1 1 1 1 2 3 2 3"]
    );
    assert_eq!(rounds.captions.last().unwrap().1, "2 back");
    let arrow = Style::Arrow(crate::figure::palette::Colour::Green);
    assert_eq!(count(&drawing(&page, 4, None, false), arrow), 5);
}

#[test]
fn quicksort_keeps_its_rounds_as_a_tree() {
    let page = visit("quicksort", 1, &[("input", "5 8 2 7 3 1 6 4")]);
    let tree = drawing(&page, 0, None, false);
    assert_eq!(
        lines(&tree)[..3],
        ["5 8 2 7 3 1 6 4", "2 3 1 4 5 8 7 6", "2 1 3 4 6 7 8"]
    );
    assert_eq!(count(&tree, Style::Settled), 8);
    let long = visit("quicksort", 1, &[("input", "1024..1")]);
    assert!(drawing(&long, 0, None, false).shapes.len() < 300);
}

#[test]
fn shadows_spread_with_the_scan_but_give_no_answer_away() {
    let page = visit("line-of-sight", 2, &[]);
    let hidden = |phase| count(&drawing(&page, 0, phase, false), Style::HiddenSummit);
    let counts = [Some(1), Some(2), Some(4), None].map(hidden);
    assert!(
        counts[0] == 0 && counts.is_sorted_by(|fewer, more| fewer < more),
        "{counts:?}"
    );
    let veiled = drawing(&page, 0, Some(7), true);
    assert_eq!(
        count(&veiled, Style::HiddenSummit) + count(&veiled, Style::SeenSummit),
        0
    );
    let question = page.page().question.as_ref().unwrap();
    assert_eq!(
        question
            .answer(&trace(&page.scenario().unwrap()))
            .unwrap()
            .value,
        16
    );
}

#[test]
fn a_veiled_tree_does_not_tell_how_deep_it_will_be() {
    let root = |input| {
        let tree = drawing(
            &visit("quicksort", 1, &[("input", input)]),
            0,
            Some(1),
            true,
        );
        (tree.height, tree.cell)
    };
    assert_eq!(
        root("1..16"),
        root("9 14 3 12 6 16 1 11 5 15 8 2 13 4 10 7")
    );
}

#[test]
fn a_pointer_beside_the_terrain_changes_nothing() {
    let terrain = drawing(&visit("line-of-sight", 1, &[]), 0, None, false);
    let handle = terrain.handle.unwrap();
    assert_eq!(handle.at((1.0, 50.0)).unwrap().0, 0);
    // Ten points take ten of the sixteen columns.
    for x in [-1.0, 70.0, 101.0] {
        assert_eq!(handle.at((x, 50.0)), None);
    }
    let map = Handle::Cell {
        width: 3,
        height: 3,
        chosen: 0,
    };
    assert_eq!(map.at((50.0, 50.0)), Some((4, 0)));
    assert_eq!(map.at((50.0, 101.0)), None);
}

#[test]
fn a_flat_terrain_follows_the_pointer() {
    let terrain = drawing(&visit("line-of-sight", 4, &[]), 0, None, false);
    let height = |y| terrain.handle.unwrap().at((20.0, y)).unwrap().1;
    assert!(height(0.0) >= 5 + 4 && height(100.0) <= 5 - 4);
}

#[test]
fn every_page_fits_a_projector_and_names_its_phases() {
    for page in every_page() {
        let name = format!("{}, page {}", page.lesson.id, page.page_index + 1);
        let scenario = page.scenario().unwrap();
        let run = trace(&scenario);
        let columns = Columns::new(560.0, run.job().warp_size, true);
        for &step in run.history.phase_ends.iter().take(12) {
            let now = moment(&run, step);
            // Where only `doWork` costs anything, a barrier has no step of its own.
            let is_named = now.account().headline.contains(": ");
            assert!(is_named || scenario.cost.is_some(), "{name}, step {step}");
            let (least, _) = picture::total_extent(&parts(&scenario, &now, false), &columns);
            assert!(least <= 260.0, "{name}: {least}");
        }
    }
}

#[test]
fn every_lesson_has_a_page_of_32_lanes() {
    let pages = every_page();
    for lesson in lessons::chapters().remove(2).lessons {
        let is_wide = |page: &Visit| {
            page.lesson == *lesson && page.scenario().unwrap().warp_size.unwrap_or(32) == 32
        };
        assert!(pages.iter().any(is_wide), "{}", lesson.id);
    }
}

#[test]
fn first_revisions_keep_their_pages() {
    let old_input = [("input", "4 7 1 4 8 2 4 9")];
    for (id, old, new, knobs) in [
        ("line-of-sight", 1, 1, &[][..]),
        ("line-of-sight", 2, 3, &[]),
        ("line-of-sight", 3, 4, &[]),
        ("quicksort", 1, 1, &[]),
        ("quicksort", 2, 2, &old_input),
        ("quicksort", 3, 4, &[]),
    ] {
        let link = Link::decode(&format!("#lesson/{id}/1?page={old}")).unwrap();
        let (scenario, _) = lessons::open(&link).unwrap();
        assert_eq!(scenario, visit(id, new, knobs).scenario().unwrap());
    }
}

#[test]
fn released_keys_still_draw() {
    let mut scenario = visit("quicksort", 1, &[]).scenario().unwrap();
    scenario.pictures = serde_json::from_str(
        r#"[{"bars": {"buffer": "out", "heads": "heads", "pivot": "pivots"}}, {"moves": "out"},
        {"array": {"buffer": "lt", "note": "", "flags": true, "heads": "heads", "until": "out"}},
        {"terrain": {"altitude": "in", "angle": "lt", "highest": "gt", "visible": "eq"}},
        {"network": "lt"}]"#,
    )
    .unwrap();
    let run = trace(&scenario);
    for step in [0, run.end.steps / 2, u64::MAX] {
        assert_eq!(parts(&scenario, &moment(&run, step), false).len(), 5);
    }
}
