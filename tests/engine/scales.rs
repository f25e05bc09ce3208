//! The block, the grid and idle slots by their cause, against plain accounts of small kernels.

use super::*;
use crate::figure::block::{BlockView, Stands};
use crate::figure::frame::{Form, Frame};
use crate::figure::grid::GridView;
use crate::figure::heatmap::{self, Extent};
use crate::figure::layout::{self, Columns};
use crate::figure::stage::{Choices, WarpViews};
use crate::figure::study::{Focus, Study, StudySheet, Subject, VIEW};
use crate::figure::{Look, lanes};
use crate::trace::{Idle, Search, Stop};

pub const WIDTHS: [f64; 3] = [950.0, 560.0, 350.0];

/// `settings` are the inside of a scenario's JSON.
pub fn kernel(source: &str, settings: &str) -> Scenario {
    let mut scenario = Scenario::from_json(&format!(r#"{{"version": 1, {settings}}}"#))
        .unwrap()
        .0;
    scenario.source = Some(source.into());
    scenario
}

pub fn warp_of(scenario: &Scenario, block: u32, warp: u32) -> Rc<Trace> {
    follow(
        scenario,
        WarpId {
            launch: 0,
            block,
            warp,
        },
        Goal::Start,
    )
}

pub fn at_line(run: &Rc<Trace>, line: u32) -> Moment {
    let search = Search::new(run.clone(), Stop::Breakpoint([line.into()].into()), 0, true);
    moment(run, search.finish().unwrap())
}

pub fn assert_inside(frame: &Frame) {
    for shape in &frame.shapes {
        if let Form::Box(from, to) = shape.form {
            let is_inside = from.0 >= -2.0
                && from.1 >= -2.0
                && to.0 <= frame.width + 2.0
                && to.1 <= frame.height + 2.0;
            assert!(is_inside, "{shape:?} in {} × {}", frame.width, frame.height);
        }
    }
}

/// Every `step` units, all over a frame.
pub fn points(frame: &Frame, step: f64) -> impl Iterator<Item = (f64, f64)> + use<> {
    let across = (frame.width / step) as u32 + 1;
    let down = (frame.height / step) as u32 + 1;
    (0..across * down).map(move |at| {
        (
            f64::from(at % across) * step + 0.1,
            f64::from(at / across) * step + 0.1,
        )
    })
}

const BARRIER: &str = "__global__ void k(int* out) {
  int t = threadIdx.x;
  if (t % 4 == 0)
    out[t] = 1;
  __syncthreads();
  out[t] = 2;
}";

#[test]
fn a_block_says_where_each_warp_stands() {
    let scenario = kernel(
        BARRIER,
        r#""block": [100, 1, 1], "args": {"out": {"length": 100}}"#,
    );
    let run = warp_of(&scenario, 0, 1);
    let stands = |now: &Moment| -> Vec<String> {
        let warps = BlockView::new(now, false).warps;
        warps.iter().map(|warp| warp.stands.to_string()).collect()
    };
    assert_eq!(stands(&moment(&run, 0)), ["not begun"; 4]);
    assert_eq!(
        stands(&at_line(&run, 4)),
        ["at the barrier", "line 4", "not begun", "not begun"]
    );
    assert_eq!(stands(&at_line(&run, 5)), ["at the barrier"; 4]);
    assert_eq!(
        stands(&at_line(&run, 6)),
        ["done", "line 6", "line 6", "line 6"]
    );
    assert_eq!(stands(&moment(&run, u64::MAX)), ["done"; 4]);

    let view = BlockView::new(&at_line(&run, 4), false);
    assert_eq!(view.warps[1].active, 0x1111_1111);
    assert_eq!(
        [3, 4].map(|lane| view.warps[3].look(lane)),
        [Look::Clear, Look::Absent]
    );
    assert!(view.description().starts_with(
        "Block 0, 4 warps of 32 lanes: 1 running, 1 at the barrier and 2 not begun. Warp 1: line 4, with 8 lanes"
    ));
    let veiled = BlockView::new(&at_line(&run, 4), true);
    assert!(veiled.warps.iter().all(|warp| warp.busy_percent.is_none()));
}

#[test]
fn lanes_that_miss_a_barrier_are_idle_beside_those_that_wait() {
    let run = lesson("divergent-barrier", &[]);
    let waiting: Vec<u32> = (0..run.end.steps)
        .map(|step| BlockView::new(&moment(&run, step), false).warps[0])
        .filter(|warp| matches!(warp.stands, Stands::Barrier(_)))
        .map(|warp| warp.active.count_ones())
        .collect();
    assert_eq!(waiting, [32, 32, 16, 8, 4, 2, 1]);
    assert_eq!(
        moment(&run, run.history.phase_ends[3]).account().detail,
        "Only 8 of the 32 threads that still run are at this barrier."
    );
}

#[test]
fn every_warp_of_a_block_can_be_pointed_at() {
    for (threads, lanes) in [(32, 32), (100, 32), (1024, 32), (1024, 4), (300, 8)] {
        let settings = format!(
            r#""block": [{threads}, 1, 1], "warp_size": {lanes}, "args": {{"out": {{"length": 1024}}}}"#
        );
        let view = BlockView::new(&at_line(&trace(&kernel(BARRIER, &settings)), 4), false);
        for width in WIDTHS {
            let columns = Columns::new(width, lanes, false);
            let (least, most) = layout::block::extent(&view, &columns);
            for height in [least, most] {
                let frame = layout::block::block(&view, &columns, height);
                assert!(frame.height <= height && frame.shape_count() < 1200);
                assert_inside(&frame);
                let mut found: Vec<u32> = points(&frame, 3.0)
                    .filter_map(|point| layout::block::warp_at(&view, &columns, height, point))
                    .map(|id| id.warp)
                    .collect();
                found.sort_unstable();
                found.dedup();
                assert!(found.into_iter().eq(0..u32::div_ceil(threads, lanes)));
            }
        }
    }
}

/// In block (x, y), x of 4 lanes sit out the work, and those of row 2 then divide by zero.
const UNEVEN: &str = "__global__ void k(int* out) {
  if (threadIdx.x >= blockIdx.x % 4) doWork(3);
  if (threadIdx.x == 0) out[blockIdx.y * gridDim.x + blockIdx.x] = 8 / ((int)blockIdx.y - 2);
}";

fn uneven(grid: [u32; 3], block: u32) -> Rc<Trace> {
    let length = grid[0] * grid[1];
    let settings = format!(
        r#""grid": {grid:?}, "block": [4, 1, 1], "warp_size": 4, "cost": "work", "args": {{"out": {{"length": {length}}}}}"#
    );
    warp_of(&kernel(UNEVEN, &settings), block, 0)
}

#[test]
fn the_grid_has_each_blocks_idle_share_and_findings() {
    let run = uneven([4, 3, 1], 5);
    let view = GridView::new(&moment(&run, 1), false);
    for (block, tile) in (0..).zip(&view.tiles) {
        assert_eq!(
            (
                tile.block,
                tile.idle_percent,
                tile.has_finding,
                tile.is_ahead
            ),
            (block, Some(block as u8 % 4 * 25), block / 4 == 2, block > 5)
        );
    }
    assert_eq!(
        view.tip(9).unwrap(),
        "Block (1, 2): 25% idle, a finding, not yet run"
    );
    assert!(
        GridView::new(&moment(&run, u64::MAX), false)
            .tiles
            .iter()
            .all(|tile| !tile.is_ahead)
    );
    let veiled = GridView::new(&moment(&run, 1), true);
    assert!(
        veiled
            .tiles
            .iter()
            .all(|tile| tile.idle_percent.is_none() && !tile.has_finding)
    );
}

#[test]
fn a_large_grid_is_cut_into_tiles_that_hold_every_block_once() {
    for grid in [
        [5000, 1, 1],
        [130, 70, 1],
        [1, 2000, 1],
        [7, 5, 3],
        [3, 2, 300],
        [1, 1, 1],
    ] {
        let run = uneven(grid, 0);
        let view = GridView::new(&moment(&run, 1), false);
        assert!(view.tiles.len() <= 1024);
        let slots: u64 = run.tiles.list.iter().map(|tile| tile.slots).sum();
        assert_eq!(slots, 12 * view.block_count());
        for (index, tile) in view.tiles.iter().enumerate() {
            let [first, last] = view.tiling.corners(index);
            assert_eq!(
                [first, last, tile.block].map(|block| view.tiling.tile_of(block)),
                [index; 3]
            );
        }
        for width in WIDTHS {
            let columns = Columns::new(width, 32, false);
            let (least, most) = layout::grid::extent(&view, &columns);
            for height in [least, most] {
                let frame = layout::grid::grid(&view, &columns, height);
                assert!(
                    frame.height <= height + 0.01 && frame.shape_count() < 1500,
                    "{grid:?}"
                );
                // The tiles come first, in their order.
                let mut boxes = frame.shapes.iter().filter_map(|shape| match shape.form {
                    Form::Box(from, to) => Some(((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0)),
                    _ => None,
                });
                for tile in 0..view.tiles.len().min(40) {
                    assert_eq!(
                        layout::grid::tile_at(&view, &columns, height, boxes.next().unwrap()),
                        Some(tile)
                    );
                }
            }
        }
    }
}

#[test]
fn idle_slots_are_counted_by_their_cause() {
    let source = "__global__ void k() {
      doWork(2);
      if (threadIdx.x < 3) return;
      if (threadIdx.x < 8) doWork(5);
      doWork(1);
    }";
    let run = warp_of(
        &kernel(
            source,
            r#""grid": [3, 1, 1], "block": [10, 1, 1], "cost": "work""#,
        ),
        1,
        0,
    );
    let of_warps = |warps: u64| Idle {
        by_branch: warps * 2 * 5,
        finished: warps * 3 * 6,
        absent: warps * 22 * 8,
    };
    assert_eq!(
        (run.idle(&run.end), run.idle_in_all),
        (of_warps(1), of_warps(3))
    );
    let totals = heatmap::totals(&run, &run.end);
    assert_eq!(
        (totals.figure.as_str(), totals.note.as_str()),
        ("10", "+ 194 unused")
    );
    let said = |step| {
        let row = lanes::grid(&moment(&run, step));
        format!("{} {}", row.figure, row.note)
    };
    assert_eq!([said(1), said(u64::MAX)], ["10 of 10 active", " finished"]);
}

#[test]
fn the_causes_add_up_to_the_idle_slots() {
    for name in ["core/break_continue", "core/tiled_matmul", "core/votes"] {
        let run = trace(&hardware(name));
        let idle = run.idle_in_all;
        assert_eq!(idle.by_branch + idle.unused(), slots(&run).2);
    }
}

#[test]
fn more_than_two_paths_are_named_by_their_code() {
    let source = "__global__ void k() {
      if (threadIdx.x < 2) {
        doWork(1);
      } else {
        doWork(1);
      }
      for (int i = 0; i < threadIdx.x; i++) doWork(1);
    }";
    let legend = |run: &Rc<Trace>, is_veiled| -> Vec<String> {
        let choices = Choices {
            pictures: &[],
            right: None,
            watched: &[],
            extent: Extent::new(16, 1, 0),
            is_veiled,
        };
        let paths = WarpViews::new(&moment(run, 0), &choices).paths;
        paths.into_iter().map(|(_, name)| name).collect()
    };
    let settings = r#""block": [4, 1, 1], "warp_size": 4, "cost": "work""#;
    let run = trace(&kernel(source, settings));
    assert_eq!(
        legend(&run, false),
        ["if, line 2", "else, line 4", "loop, line 7"]
    );
    assert!(legend(&run, true).is_empty());
    assert_eq!(
        moment(&run, 4).account().headline,
        "Path B (else, line 4) runs, cycle 1 of 1."
    );
    let two = source.replace("i++) doWork(1)", "i++)");
    assert_eq!(
        legend(&trace(&kernel(&two, settings)), false),
        ["path A", "path B"]
    );
}

#[test]
fn the_analysis_that_opens_is_about_what_costs_most() {
    let shown = |body: &str, study: Study| {
        let source = format!("__global__ void k(int* a) {{ int t = threadIdx.x; {body} }}");
        let scenario = kernel(
            &source,
            r#""block": [32, 1, 1], "args": {"a": {"length": 1024}}"#,
        );
        let subject = Subject::new(scenario.proposed_job().unwrap());
        let sheet = StudySheet::new(&subject, &study.or_costliest(&subject), Focus::default());
        VIEW.text(sheet.unwrap().view)
    };
    for (body, view) in [
        ("a[t * 32] = t;", "memory"),
        ("__shared__ int s[1024]; s[t * 32] = t;", "memory"),
        ("if (t % 2) doWork(9); else doWork(9);", "regrouping"),
        ("a[t] += 1;", "latency"),
        ("a[t] = t * t;", "scalars"),
    ] {
        assert_eq!(shown(body, Study::default()), view, "{body}");
    }
    assert_eq!(
        shown("a[t * 32] = t;", Study::default().with("view", "scalars")),
        "scalars"
    );
}
