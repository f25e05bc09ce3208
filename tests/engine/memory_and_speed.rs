//! The right values of the chapter on memory and speed.

use super::{buffer, follow, moment, visit};
use crate::figure::Part;
use crate::figure::drawing::{Drawing, Note};
use crate::figure::speed::contest::{Contest, microseconds};
use crate::figure::speed::streams::Schedule;
use crate::host::gpu::Deed;
use crate::lessons::edits::Edits;
use crate::lessons::{self, Visit, measures, speed};
use crate::machine::FindingKind;
use crate::scenario::compare::{Agreement, Likeness, Results, Standard};
use crate::scenario::sliced::at_once;
use crate::trace::{Goal, Trace};
use serde_json::{Value, json};
use std::rc::Rc;

type Knobs<'a> = &'a [(&'a str, &'a str)];

fn run(visit: &Visit) -> Rc<Trace> {
    let scenario = visit.scenario().unwrap();
    follow(&scenario, visit.page().follows.warp, Goal::Start)
}

#[track_caller]
fn measure(id: &str, page: usize, knobs: Knobs, name: &str) -> i128 {
    let trace = run(&visit(id, page, knobs));
    measures::measure(name, &trace, 0).unwrap().value
}

/// To the page's own question.
#[track_caller]
fn answer(id: &str, page: usize, knobs: Knobs) -> i128 {
    let visit = visit(id, page, knobs);
    let question = visit.page().question.as_ref().unwrap();
    question.answer(&run(&visit)).unwrap().value
}

fn drawing(visit: &Visit, step: u64, is_veiled: bool) -> Drawing {
    let picture = &visit.scenario().unwrap().pictures[0];
    match picture.draw(&moment(&run(visit), step), is_veiled) {
        Some(Ok(Part::Drawing(drawing))) => drawing,
        other => panic!("{other:?}"),
    }
}

/// What the page's picture says at the end.
fn told(id: &str, page: usize, knobs: Knobs) -> String {
    drawing(&visit(id, page, knobs), u64::MAX, false).description()
}

fn pages() -> impl Iterator<Item = Visit> {
    let chapter = lessons::all().filter(|lesson| lesson.listing.chapter_number == 6);
    chapter.flat_map(Visit::of_each_page)
}

fn rivals(visit: &Visit) -> Vec<Visit> {
    let choices = visit.rivals().iter();
    choices
        .map(|rival| visit.as_rival(&rival.0).unwrap())
        .collect()
}

fn contest(visit: &Visit) -> Contest {
    let edits = Edits::default();
    at_once(speed::contest(visit, &edits, &Default::default(), &|_| {})).unwrap()
}

#[test]
fn sectors_by_stride_offset_width_and_layout() {
    let sectors =
        |stride, offset| answer("coalescing", 2, &[("stride", stride), ("offset", offset)]);
    assert_eq!(
        [sectors("1", "0"), sectors("1", "1"), sectors("2", "0")],
        [4, 5, 8]
    );
    assert_eq!(answer("coalescing", 3, &[]), 16);
    assert!(told("coalescing", 3, &[]).contains("16 sectors, the fewest"));
    let layouts = ["records", "columns"].map(|it| answer("coalescing", 5, &[("layout", it)]));
    assert_eq!(layouts, [32, 4]);
}

#[test]
fn turns_by_stride_width_and_padding() {
    let strides = ["1", "2", "3", "32"].map(|it| answer("banks", 2, &[("stride", it)]));
    assert_eq!(strides, [1, 2, 1, 32]);
    assert_eq!(answer("banks", 3, &[]), 1);
    let types = ["float", "double", "float4"].map(|it| answer("banks", 4, &[("type", it)]));
    assert_eq!(types, [1, 2, 4]);
    let rows = ["0", "1"].map(|it| measure("banks", 6, &[("padding", it)], "read_cost(tile)"));
    assert_eq!(rows, [32, 1]);
}

#[test]
fn a_tile_mends_the_transposes_writes_and_padding_its_banks() {
    let writes = ["plain", "tiled"].map(|it| answer("transpose", 2, &[("version", it)]));
    assert_eq!(writes, [32, 4]);
    let turns = ["tiled", "padded"].map(|it| answer("transpose", 3, &[("version", it)]));
    assert_eq!(turns, [32, 1]);
    let said = told("transpose", 3, &[]);
    assert!(
        said.contains("tile reads: 32 turns. out writes: 4 sectors"),
        "{said}"
    );
    let trace = run(&visit("transpose", 4, &[]));
    let photo = buffer(&trace, "in");
    let mirrored = Vec::from_iter((0..64 * 64).map(|at| photo[at % 64 * 64 + at / 64]));
    assert!(buffer(&trace, "out") == mirrored && mirrored != photo);
}

#[test]
fn tiles_cut_a_threads_loads_to_a_sixteenth() {
    for (size, n) in [("32", 32), ("64", 64)] {
        assert_eq!(answer("tiling", 3, &[("size", size)]), 2 * n);
        assert_eq!(answer("tiling", 4, &[("size", size)]), 2 * n / 16);
    }
    let sectors = ["column", "row"].map(|it| answer("tiling", 2, &[("version", it)]));
    assert_eq!(sectors, [16, 2]);
}

#[test]
fn a_halo_is_loaded_once_and_only_the_edges_diverge() {
    assert_eq!(
        [answer("stencil", 2, &[]), answer("stencil", 3, &[])],
        [2304, 324]
    );
    assert_eq!(answer("stencil", 3, &[("radius", "2")]), 400);
    assert!(told("stencil", 2, &[]).contains("2,304 loads"));
    let splits = |page| run(&visit("stencil", page, &[])).by_warp[0].splits;
    assert!(splits(2) == 0 && splits(4) > 0);
}

#[test]
fn a_histogram_loses_what_its_picture_says_until_it_is_atomic() {
    let counted = |trace: &Trace| buffer(trace, "bins").iter().sum::<i64>();
    let racing = run(&visit("histogram", 1, &[]));
    assert_eq!(racing.outcome.journal.findings[0].kind, FindingKind::Race);
    let lost = 1024 - counted(&racing);
    assert!(lost > 0 && told("histogram", 1, &[]).contains(&format!(" {lost} updates lost")));
    assert_eq!(answer("histogram", 2, &[]), 1);
    assert_eq!(counted(&run(&visit("histogram", 3, &[]))), 1024);
    let atomics = ["atomic", "copies"].map(|it| answer("histogram", 4, &[("version", it)]));
    assert_eq!(atomics, [512, 64]);
}

#[test]
fn the_sums_differ_in_their_atomics_and_in_the_warps_at_work() {
    let levels = ["interleaved", "contiguous"].map(|it| answer("fast-sum", 3, &[("version", it)]));
    assert_eq!(levels, [47, 12]);
    assert!(told("fast-sum", 2, &[]).contains("47 additions"));
    let versions = ["atomics", "contiguous", "shuffles"];
    assert_eq!(
        versions.map(|it| answer("fast-sum", 4, &[("version", it)])),
        [256, 0, 1]
    );
}

#[test]
fn each_resource_limits_occupancy() {
    assert_eq!(
        [2, 3, 4, 5].map(|page| answer("occupancy", page, &[])),
        [50, 75, 50, 50]
    );
    assert_eq!(answer("occupancy", 4, &[("registers", "32")]), 100);
    assert!(told("occupancy", 3, &[]).contains("75% occupancy: 48 of 64 warps. 2 blocks"));
    let mut scenario = visit("occupancy", 1, &[("threads", "1024")])
        .scenario()
        .unwrap();
    scenario.registers = Some(65);
    assert!(
        scenario
            .prepare()
            .unwrap_err()
            .message
            .contains("do not fit")
    );
}

/// Its schedule, and how long each copy and kernel takes.
fn streams(page: usize, knobs: Knobs) -> (Schedule, Vec<u64>) {
    let scenario = visit("streams", page, knobs).scenario().unwrap();
    let process = at_once(scenario.finished_process()).unwrap();
    let entries = &process.gpu().timeline().entries;
    let work = entries
        .iter()
        .filter(|it| matches!(it.deed, Deed::Copy { .. } | Deed::Launch(_)));
    let lengths = work.map(|entry| entry.end - entry.start).collect();
    (Schedule::of(entries, scenario.gpu()), lengths)
}

#[test]
fn four_chunks_take_12_in_one_stream_and_6_in_four() {
    let (one, lengths) = streams(1, &[]);
    assert!(
        lengths[0].abs_diff(lengths[1]) < lengths[0] / 8,
        "{lengths:?}"
    );
    assert_eq!(one.span_in_bars(), Some(12));
    assert_eq!(streams(2, &[]).0.span_in_bars(), Some(6));
}

#[test]
fn kernels_that_fill_the_gpu_take_turns_and_ordinary_memory_overlaps_nothing() {
    let (slow_kernels, lengths) = streams(3, &[]);
    assert_eq!(
        slow_kernels.span(),
        lengths[0] + 4 * lengths[1] + lengths[2]
    );
    let (ordinary, lengths) = streams(4, &[]);
    assert!(ordinary.span() >= lengths.iter().sum());
}

#[test]
fn kernels_that_stand_side_by_side_give_the_same_result() {
    for visit in pages().filter(|visit| !visit.lesson.is_program()) {
        let results = Vec::from_iter(
            rivals(&visit)
                .iter()
                .map(|it| Results::of_kernels(&run(it).outcome)),
        );
        // The strides of this one add up different words, as its text says.
        if visit.page().compares.as_deref() == Some("walk") {
            continue;
        }
        for other in results.iter().skip(1) {
            let agreement = at_once(Agreement::of(
                [&results[0], other],
                ["a", "b"],
                Standard::default(),
            ));
            assert_eq!(agreement.likeness, Likeness::Same, "{}", visit.lesson.id);
        }
    }
}

#[test]
fn a_picture_does_not_give_its_pages_answer_away() {
    let asking = pages().filter(|visit| visit.page().asks() && !visit.lesson.is_program());
    for visit in asking {
        let veiled = drawing(&visit, 0, true);
        for note in &veiled.notes {
            assert!(
                !matches!(note, Note::Figure { value, .. } if value != "0"),
                "{note:?}"
            );
        }
        let mut feet = veiled.headings.iter().filter_map(|it| it.foot.as_ref());
        assert!(feet.all(String::is_empty), "{}", visit.lesson.id);
    }
}

/// Each page's rivals, in order, as the kernels of a family of `tests/hardware/speed`.
const FAMILIES: [(&str, usize, &str, &str); 6] = [
    ("coalescing", 4, "copy", "a_run_each in_order four_at_once"),
    (
        "banks",
        5,
        "banks",
        "floats every_second every_third one_bank",
    ),
    ("transpose", 5, "transpose", "naive tiled padded"),
    (
        "tiling",
        6,
        "product",
        "lanes_down_a_column lanes_along_a_row tiled",
    ),
    ("histogram", 5, "histogram", "in_global in_shared"),
    (
        "fast-sum",
        5,
        "sum",
        "one_atomic_each interleaved contiguous eight_each_then_shuffles",
    ),
];

#[test]
fn the_measured_times_are_the_h200s_at_the_same_launch() {
    for (id, page, family, kernels) in FAMILIES {
        let path = format!(
            "{}/tests/hardware/speed/{family}.json",
            env!("CARGO_MANIFEST_DIR")
        );
        let family: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let rivals = rivals(&visit(id, page, &[]));
        assert_eq!(rivals.len(), kernels.split(' ').count());
        for (rival, kernel) in rivals.iter().zip(kernels.split(' ')) {
            let timed = rival.timed().scenario().unwrap();
            let own = json!([timed.grid, timed.block, speed::measured(rival)]);
            let real = &family["kernels"][kernel];
            assert_eq!(
                own,
                json!([real["grid"], real["block"], real["measured"]["nanoseconds"]])
            );
        }
    }
    let shown = |id, page| {
        let times = rivals(&visit(id, page, &[])).into_iter();
        let times = times.map(|rival| microseconds(speed::measured(&rival).unwrap() as f64));
        Vec::from_iter(times).join(", ")
    };
    assert_eq!(shown("transpose", 5), "18.3 µs, 7.6 µs, 3.8 µs");
    assert_eq!(shown("tiling", 6), "38.8 µs, 16.9 µs, 12.1 µs");
    assert_eq!(shown("histogram", 5), "390 µs, 9.7 µs");
    assert_eq!(shown("fast-sum", 5), "3,682 µs, 25.5 µs, 12.1 µs, 4.8 µs");
}

/// Prints each, with `--ignored --nocapture`.
#[test]
#[ignore = "it runs every kernel at its full size"]
fn every_estimate_at_full_size_is_within_a_factor_of_two() {
    let mut far = Vec::new();
    for visit in pages().filter(|visit| visit.page().speed.is_some()) {
        for contestant in contest(&visit).contestants {
            let pace = contestant.estimate.unwrap();
            let measured = contestant.measured.unwrap_or(pace.nanoseconds);
            let [own, real] = [pace.nanoseconds, measured].map(microseconds);
            let row = format!(
                "{} {}: {own} by {}, {real}",
                visit.lesson.id, contestant.label, pace.cause
            );
            println!("{row}");
            if !(0.5..=2.0).contains(&(pace.nanoseconds / measured)) {
                far.push(row);
            }
        }
    }
    assert_eq!(far, [""; 0]);
}
