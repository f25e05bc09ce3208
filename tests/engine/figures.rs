//! The four views against a plain, lane-by-lane account of one kernel.

use super::*;
use crate::figure::frame::text_width;
use crate::figure::heatmap::{self, Window};
use crate::figure::style::Style;
use crate::figure::{Look, Row, Stress, ballots, lanes, memory, short_number, stack};
use crate::trace::{Search, Stop};

fn mask(row: &Row, look: Look) -> u32 {
    row.cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| cell.look == look)
        .map(|(lane, _)| 1 << lane)
        .sum()
}

#[test]
fn break_continue_shows_what_each_thread_would_do_alone() {
    let run = trace(&hardware("core/break_continue"));
    let input = buffer(&run, "in");
    let (mut looping, mut sums, mut step) = (!0u32, [0; 32], 0);
    for trip in 0..12 {
        let value = |lane: usize| input[(lane + trip) % 32];
        let those = |holds: &dyn Fn(i64) -> bool| {
            (0..32)
                .filter(|&lane| holds(value(lane)))
                .map(|lane| 1u32 << lane)
                .sum::<u32>()
        };
        let (tested, breaking) = (
            looping & !those(&|v| v % 3 == 0),
            looping & those(&|v| v % 3 != 0 && v > 90),
        );
        let adding = tested & !breaking;
        looping &= !breaking;
        crate::ir::lanes_of(adding).for_each(|lane| sums[lane] += value(lane));

        step = Search::new(run.clone(), Stop::Breakpoint([7.into()].into()), step, true)
            .finish()
            .unwrap();
        let now = moment(&run, step);
        assert_eq!(
            (
                mask(&lanes::grid(&now), Look::Busy),
                mask(&lanes::grid(&now), Look::Idle)
            ),
            (adding, !adding)
        );
        assert!(
            lanes::watch(&now, "s")
                .cells
                .iter()
                .map(|cell| cell.text.parse::<i64>().unwrap())
                .eq(sums)
        );
        let condition = &ballots::ballots(&now).rows[0];
        assert_eq!(
            (
                condition.label.as_str(),
                mask(condition, Look::Busy),
                mask(condition, Look::Idle)
            ),
            ("v > 90", breaking, !tested)
        );
        let entries = stack::rows(&now);
        let seen: Vec<_> = entries
            .iter()
            .map(|row| {
                (
                    row.label.as_str(),
                    mask(row, Look::Busy) | mask(row, Look::Waiting),
                )
            })
            .collect();
        assert_eq!(
            seen,
            [
                ("this trip", adding),
                ("next trip", looping),
                ("after loop", !0)
            ]
        );
        let window = Window {
            first_row: 0,
            rows: 12,
            cycles_per_row: 1,
        }
        .showing(now.tally.cycles, run.end.cycles);
        let rows = heatmap::rows(&run, window, now.tally.cycles, u64::MAX);
        let current = rows
            .iter()
            .find(|row| row.stress == Stress::Current)
            .unwrap();
        assert_eq!(
            (mask(current, Look::Busy), current.step, current.line),
            (adding, Some(step), Some(7.into()))
        );
    }
}

#[test]
fn exited_and_absent_lanes_are_told_apart_from_idle_ones() {
    let mut scenario = Scenario::of_source(
        "__global__ void k() { int t = threadIdx.x; if (t == 0) return; if (t == 1) doWork(1); }",
    );
    (scenario.block, scenario.warp_size, scenario.cost) = (
        Some(crate::machine::Dim3::linear(3)),
        Some(4),
        Some(crate::machine::Cost::Work),
    );
    let run = trace(&scenario);
    let rows = heatmap::rows(
        &run,
        Window {
            first_row: 0,
            rows: 9,
            cycles_per_row: 1,
        },
        1,
        1,
    );
    assert_eq!(
        rows[0]
            .cells
            .iter()
            .map(|cell| cell.look)
            .collect::<Vec<_>>(),
        [Look::Exited, Look::Busy, Look::Idle, Look::Absent]
    );
    assert_eq!(
        (
            rows.len(),
            rows[0].note.as_str(),
            heatmap::totals(&run, &run.end).figure.as_str()
        ),
        (1, "A · 1 idle, 1 done", "1")
    );
}

#[test]
fn a_zoomed_out_row_gives_each_lanes_share() {
    let run = lesson("loops", &[("trips", "rising"), ("lanes", "4")]);
    let row = &heatmap::rows(
        &run,
        Window {
            first_row: 0,
            rows: 9,
            cycles_per_row: 4,
        },
        4,
        4,
    )[0];
    assert_eq!(
        row.cells.iter().map(|cell| cell.look).collect::<Vec<_>>(),
        [25, 50, 75, 100].map(Look::Share)
    );
}

#[test]
fn ballots_stay_to_the_end_with_their_count_and_hex() {
    let run = trace(&hardware("core/votes"));
    let (rows, out) = (
        ballots::ballots(&moment(&run, u64::MAX)).rows,
        buffer(&run, "out"),
    );
    assert_eq!(
        rows.iter()
            .map(|row| row.label.as_str())
            .collect::<Vec<_>>(),
        ["v > 50", "any v > 95", "all v > 5", "any v < 0"]
    );
    assert_eq!(
        (rows[0].note.clone(), rows[0].figure.clone()),
        (format!("{:#010x}", out[0]), format!("yes: {}", out[1]))
    );
}

#[test]
fn a_ballots_hex_is_never_cut() {
    use crate::figure::layout::{Columns, row};
    let run = trace(&hardware("core/votes"));
    for shown in ballots::ballots(&moment(&run, u64::MAX)).rows {
        for (width, is_projected) in [340.0, 600.0, 700.0, 920.0]
            .into_iter()
            .flat_map(|width| [(width, false), (width, true)])
        {
            let frame = row::row(
                &shown,
                row::RowKind::Ballot,
                &Columns::new(width, 32, is_projected),
            );
            let is_hex = |shape: &crate::figure::frame::Shape| matches!(&shape.form, crate::figure::frame::Form::Text(text) if text.text == shown.note);
            assert!(frame.shapes.iter().any(is_hex), "{} at {width}", shown.note);
        }
    }
}

#[test]
fn memory_marks_this_steps_writes() {
    let run = trace(&hardware("core/parity_branch"));
    let (out, store) = (
        run.job().region_named("out").unwrap(),
        (1..)
            .find(|&step| !moment(&run, step).touches().is_empty())
            .unwrap(),
    );
    let cells = |step| memory::page(&moment(&run, step), out, 0, memory::PAGE_CELLS).cells;
    assert!(
        cells(store)
            .iter()
            .enumerate()
            .all(|(index, cell)| cell.written == (index % 2 == 0))
    );
    assert_eq!(
        (
            cells(store - 1)[2].text.as_str(),
            cells(store)[2].text.as_str(),
            cells(store)[2].lanes
        ),
        ("0", "20", 0b100)
    );
}

#[test]
fn numbers_are_shortened_to_fit_a_column() {
    let shown = [
        0.0,
        -7.0,
        0.254,
        12.34,
        99_999.0,
        123_456.0,
        4_294_967_295.0,
        1e-7,
        f64::NAN,
    ]
    .map(short_number);
    assert_eq!(
        shown,
        [
            "0", "-7", "0.25", "12.3", "99999", "123k", "4.3G", "1e-7", "nan"
        ]
    );
}

#[test]
fn an_empty_text_fits_at_any_size() {
    assert_eq!(1.0 / text_width("", Style::Value, 1.0), f64::INFINITY);
}
