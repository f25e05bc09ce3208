//! Four machines side by side, as ALUs against cycles.

use super::pen::{self, Pen, SCALAR, UNUSED, VECTOR};
use super::{Focus, Line, Study, StudySheet, Subject, Weight};
use crate::diagnostic::Result;
use crate::figure::frame::Anchor::{End, Start};
use crate::figure::style::Style;
use crate::ir::has_lane;
use crate::timing::Slot;
use crate::timing::designs::{self, ALUS, Design, ENERGY, SCALAR_UNIT, Timing};
use crate::words::{count, grouped, percent};
use std::ops::Range;

const WINDOW: u64 = 112;
const TOP: f64 = 1.9;
const HEIGHT: f64 = 15.0;

pub fn sheet(subject: &Subject, study: &Study, focus: Focus) -> Result<StudySheet> {
    let analysis = subject.analysis()?;
    let sample = &subject.sample;
    let time = |shown: Range<u64>| {
        Design::ALL
            .map(|design| designs::time(design, sample, analysis, study.rule(), shown.clone()))
    };
    let rules = "Each machine has 8 ALUs and issues one instruction a cycle. Memory takes no \
        time, and blocks run in waves of up to 32 warps. The energy weights are ours, and only \
        illustrate.";
    let mut sheet = StudySheet::saying(
        String::new(),
        String::new(),
        format!("{rules}{}", subject.cut()),
    );
    let mut timings = time(0..WINDOW);
    let shown = sheet.window(
        focus,
        WINDOW,
        timings
            .iter()
            .map(|timing| timing.cycles)
            .max()
            .unwrap_or(0),
    );
    if shown.start > 0 {
        timings = time(shown.clone());
    }
    let [spatial, with_unit, temporal, both] = timings.each_ref().map(|timing| timing.cycles);
    sheet.headline = if temporal.abs_diff(spatial) * 20 <= spatial {
        "Temporal and spatial SIMT are level."
    } else if temporal < spatial {
        "Temporal SIMT wins."
    } else {
        "Temporal SIMT loses."
    }
    .into();
    let warps = count(sample.warps().count() as u64, "warp");
    sheet.detail = format!(
        "For {warps}: {} spatially, and {} temporally.",
        count(spatial, "cycle"),
        grouped(temporal)
    );
    if (both, with_unit) != (temporal, spatial) {
        sheet.detail += &format!(
            " Scalars bring those to {} and {}.",
            grouped(with_unit),
            grouped(both)
        );
    }
    sheet.add_drawing(
        "Busy and idle",
        "a column for each ALU; time runs down; a number is a warp",
        alus(
            Pen::new(focus),
            &timings,
            sample.job.warp_size as usize,
            &shown,
        ),
    );

    let row = |name: &str, cell: &dyn Fn(&Timing) -> String| {
        let cells = timings.each_ref().map(cell);
        Line::of(&[name, &cells[0], &cells[1], &cells[2], &cells[3]])
    };
    let idle = |busy: u64, all: u64| percent(all - busy, all);
    let mut lines = vec![
        Line {
            weight: Weight::Main,
            ..row("Cycles", &|timing| grouped(timing.cycles))
        },
        row("Idle share of the ALUs", &|timing| {
            let vector = idle(
                timing.operations() - timing.scalar_operations,
                timing.cycles * ALUS as u64,
            );
            if timing.alu_cycles() > timing.cycles * ALUS as u64 {
                format!(
                    "{vector}%, scalar {}%",
                    idle(timing.scalar_operations, timing.cycles)
                )
            } else {
                format!("{vector}%")
            }
        }),
        Line {
            weight: Weight::Main,
            ..row("Energy, estimated from:", &|timing| {
                grouped(timing.energy().round() as u64)
            })
        },
    ];
    for (event, (name, weight)) in ENERGY.into_iter().enumerate() {
        let name = format!("{} × {name}", crate::figure::short_number(weight));
        lines.push(Line {
            weight: Weight::Minor,
            ..row(&name, &|timing| grouped(timing.events[event]))
        });
    }
    let [a, b, c, d] = Design::ALL.map(Design::name);
    sheet.add_table("Totals", "", &["Machine", a, b, c, d], lines);
    Ok(sheet)
}

fn alus(mut pen: Pen, timings: &[Timing; 4], lanes: usize, shown: &Range<u64>) -> Pen {
    let margin = 5.0 * pen.character;
    // Of one ALU's column. A machine takes ten.
    let pitch = (100.0 - margin) / 40.0;
    let row = f64::min(HEIGHT / (shown.end - shown.start) as f64, 0.8);
    let down = |cycle: u64| TOP + (cycle.clamp(shown.start, shown.end) - shown.start) as f64 * row;
    for cycle in pen::ticks(shown) {
        pen.text(
            Style::Remark,
            End,
            (margin - 1.0, down(cycle)),
            &crate::figure::short_number(cycle as f64),
        );
        pen.line(
            Style::Rail,
            (margin - 0.5, down(cycle)),
            (100.0, down(cycle)),
        );
    }
    for (design, timing) in Design::ALL.into_iter().zip(timings) {
        let left = margin + f64::from(design as u8) * 10.0 * pitch;
        let across =
            |alu: usize| left + alu as f64 * pitch + if alu == SCALAR_UNIT { 0.5 } else { 0.0 };
        let name = design.name();
        let cycles = count(timing.cycles, "cycle");
        let (name, below) = if pen.is_narrow() {
            name.split_once(' ').unwrap_or((name, ""))
        } else {
            (name, &*cycles)
        };
        pen.text(Style::Title, Start, (left, 0.4), name);
        pen.text(Style::Remark, Start, (left, 1.2), below);
        for alu in 0..design.alus() {
            pen.rect(
                UNUSED,
                (across(alu), TOP),
                (pitch - 0.2, down(timing.cycles) - TOP),
            );
        }
        for (slot, is_scalar) in &timing.slots {
            let mut busy = |alu: usize, cycles: Range<u64>| {
                let top = down(cycles.start);
                let bottom = down(cycles.end);
                // A scalar is narrower as well, so that it does not stand out by colour alone.
                let (style, inset) = if *is_scalar {
                    (SCALAR, 0.45)
                } else {
                    (VECTOR, 0.0)
                };
                if bottom > top {
                    let size = (
                        pitch - 0.2 - 2.0 * inset,
                        bottom - top - row.min(0.2) * 0.25,
                    );
                    pen.cell(
                        style,
                        (across(alu) + inset, top),
                        size,
                        &slot.warp.to_string(),
                    );
                }
            };
            if design.is_temporal() || *is_scalar {
                busy(
                    slot.demand.unit,
                    slot.start..slot.start + slot.demand.length,
                );
            } else {
                for alu in 0..ALUS {
                    lanes_on(alu, slot, lanes, shown, &mut busy);
                }
            }
        }
    }
    pen.legend(&[
        (VECTOR, "a lane's work"),
        (SCALAR, "a scalar instruction (narrow)"),
        (UNUSED, "idle"),
    ]);
    pen
}

/// The stretches for which one ALU of a spatial machine has an active lane. It takes every eighth
/// in turn.
fn lanes_on(
    alu: usize,
    slot: &Slot,
    lanes: usize,
    shown: &Range<u64>,
    busy: &mut dyn FnMut(usize, Range<u64>),
) {
    let is_active = |cycle: u64| {
        let lane = ((cycle - slot.start) % lanes.div_ceil(ALUS) as u64) as usize * ALUS + alu;
        has_lane(slot.issue.mask, lane)
    };
    let mut from = slot.start.max(shown.start);
    let end = shown.end.min(slot.start + slot.demand.length);
    while from < end {
        let until = (from..end).find(|&cycle| !is_active(cycle)).unwrap_or(end);
        busy(alu, from..until);
        from = until + 1;
    }
}
