//! The scheduler's timeline, and how busy it is for each number of resident warps.

use super::pen::{self, Pen, UNUSED, VECTOR};
use super::{Focus, LATENCY, Study, StudySheet, Subject, WARPS};
use crate::diagnostic::Result;
use crate::figure::frame::Anchor::{End, Middle, Start};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::timing::latency::{INSTRUCTIONS, MOST_WARPS, Timeline};
use crate::words::{count, grouped};
use std::ops::Range;

const WINDOW: u64 = 400;
/// In characters.
const MARGIN: f64 = 10.5;
const RIGHT: f64 = 98.0;
const TOP: f64 = 2.5;

pub fn sheet(subject: &Subject, study: &Study, focus: Focus) -> Result<StudySheet> {
    let sample = &subject.sample;
    let warps = study.get(&WARPS) as usize;
    let latency = study.get(&LATENCY).into();
    let timeline = Timeline::new(sample, warps, latency);
    let rules = format!(
        "One instruction issues a cycle. A warp runs until it reads global memory, then waits \
         for that read. There is no cache, and no limit on bandwidth. A launch with too few \
         warps is repeated. Each warp's first {INSTRUCTIONS} instructions are timed."
    );
    let detail = if sample.issues().any(|issue| issue.reads_global) {
        format!(
            "It is idle for {} of {}.",
            grouped(timeline.cycles - timeline.busy),
            count(timeline.cycles, "cycle")
        )
    } else {
        "No warp reads global memory, so none has to wait.".into()
    };
    let headline = format!(
        "With {}, the scheduler is {}% busy.",
        count(warps as u64, "warp"),
        timeline.busy_percent()
    );
    let mut sheet = StudySheet::saying(headline, detail, rules);
    let shown = sheet.window(focus, WINDOW, timeline.cycles);
    sheet.add_drawing(
        "Timeline",
        "cycles run to the right",
        draw(Pen::new(focus), &timeline, warps, &shown),
    );

    let mut pen = Pen::new(focus);
    let left = MARGIN * pen.character;
    let pitch = (RIGHT - left) / MOST_WARPS as f64;
    pen.number(1..MOST_WARPS + 1, (left + pitch * 0.4, 7.4), pitch);
    for (percent, y) in [("100%", 0.9), ("50%", 3.9), ("0%", 6.9)] {
        pen.line(Style::Rail, (left - 0.5, y), (RIGHT, y));
        pen.text(Style::Remark, End, (left - 1.0, y), percent);
    }
    for resident in 1..=MOST_WARPS {
        let busy = Timeline::new(sample, resident, latency).busy_percent();
        let x = left + (resident - 1) as f64 * pitch;
        let height = busy as f64 * 0.06;
        pen.rect(
            if resident == warps {
                Style::Bar(Colour::Accent)
            } else {
                Style::Bar(Colour::Edge)
            },
            (x, 6.9 - height),
            (pitch * 0.8, height),
        );
        if resident == warps {
            pen.text(
                Style::HaloedTitle,
                Middle,
                (x + pitch * 0.4, 6.5 - height),
                &format!("{busy}%"),
            );
        }
    }
    sheet.add_drawing(
        "As warps are added",
        "the share of cycles in which an instruction runs",
        pen,
    );
    Ok(sheet)
}

fn draw(mut pen: Pen, timeline: &Timeline, warps: usize, shown: &Range<u64>) -> Pen {
    let left = MARGIN * pen.character;
    let row = f64::min(1.5, 13.0 / warps as f64);
    let scale = (RIGHT - left) / (shown.end - shown.start) as f64;
    let across =
        |cycle: u64| left + (cycle.clamp(shown.start, shown.end) - shown.start) as f64 * scale;
    for cycle in pen::ticks(shown) {
        pen.text(
            Style::Remark,
            Middle,
            (across(cycle), 0.4),
            &crate::figure::short_number(cycle as f64),
        );
        pen.line(
            Style::Rail,
            (across(cycle), 0.8),
            (across(cycle), TOP + warps as f64 * row),
        );
    }
    pen.text(Style::Title, Start, (0.0, 1.55), "Scheduler");
    pen.cell(
        UNUSED,
        (left, 1.1),
        (across(timeline.cycles) - left, 0.9),
        "",
    );
    for warp in (0..warps).step_by((0.6 / row).ceil() as usize) {
        pen.text(
            Style::Remark,
            Start,
            (0.0, TOP + (warp as f64 + 0.4) * row),
            &format!("warp {warp}"),
        );
    }
    let end = |slot: &crate::timing::Slot| slot.start + slot.demand.length;
    for burst in timeline
        .slots
        .chunk_by(|a, b| a.warp == b.warp && end(a) == b.start)
    {
        let last = &burst[burst.len() - 1];
        let y = TOP + burst[0].warp as f64 * row;
        let from = across(burst[0].start);
        let until = across(end(last));
        let back = across(end(last) + last.demand.latency);
        if until > from {
            pen.cell(
                VECTOR,
                (from, 1.1),
                (until - from, 0.9),
                &last.warp.to_string(),
            );
            pen.rect(VECTOR, (from, y), (until - from, row * 0.8));
        }
        if back > until {
            pen.rect(
                Style::Awaited,
                (until, y + row * 0.22),
                (back - until, row * 0.36),
            );
        }
    }
    pen.legend(&[
        (VECTOR, "runs"),
        (Style::Awaited, "waits for memory"),
        (UNUSED, "no warp is ready"),
    ]);
    pen
}
