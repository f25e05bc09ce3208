//! A block's threads at a branch, and the warps that each scheme makes of them.

use super::pen::{COSTLY, Pen, StackedBar, UNUSED, VECTOR};
use super::{Focus, MOVE_COST, Slider, Study, StudySheet, Subject, WAIT_COST};
use crate::analysis::Rule;
use crate::diagnostic::Result;
use crate::figure::frame::Anchor::{End, Start};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::ir::has_lane;
use crate::timing::regroup::{Parting, Regrouping, Scheme};
use crate::trace::Letter;
use crate::words::{count, grouped};

const RIGHT: f64 = 100.0;
/// Larger blocks are drawn in thinner rows, and without motion.
const HEIGHT: f64 = 14.5;
const HEADING: f64 = 0.9;
const MOST_MOVING: usize = 8;

fn thread(path: usize) -> Style {
    Style::Bar(Colour::of_path(Some(Letter(path as u32))))
}

pub fn sheet(subject: &Subject, study: &Study, focus: Focus) -> Result<StudySheet> {
    let job = &subject.sample.job;
    let Regrouping { tallies, partings } =
        Regrouping::new(&subject.sample, subject.analysis()?.by(Rule::Lifetime));
    let wait_cost = study.get(&WAIT_COST).into();
    let move_cost = study.get(&MOVE_COST).into();
    let most = partings.len().saturating_sub(1) as u32;
    let rules = "Cycles are summed over warps. Compaction keeps each thread in its lane: a warp \
        waits at the branch for the rest of its block. Micro-kernels change lanes too: a move \
        writes out a warp's state and reads it back.";
    let capri = if most > 0 {
        " CAPRI is compaction that waits only where that paid last time."
    } else {
        ""
    };
    let [plain, compacted, _, free] = tallies.map(|tally| tally.passes);
    let mut sheet = StudySheet::saying(
        format!(
            "{} plain, {} compacted, {} as micro-kernels.",
            count(plain, "pass"),
            grouped(compacted),
            grouped(free)
        ),
        match subject.sample.blocks[0].warps.len() {
            _ if partings.is_empty() => {
                "No branch splits a warp, so there is nothing to regroup.".into()
            }
            1 => "A block of one warp has no others to share with: launch more threads.".into(),
            _ => {
                let [plain, compacted, capri, free] =
                    tallies.map(|tally| grouped(tally.cycles(wait_cost, move_cost)));
                let capri = if capri == compacted {
                    String::new()
                } else {
                    format!(" CAPRI takes {capri}.")
                };
                format!(
                    "With waiting and moving counted, they take {plain}, {compacted} and {free} \
                     cycles.{capri}"
                )
            }
        },
        format!("{rules}{capri}{}", subject.cut()),
    );
    let value = focus.position.unwrap_or(0).min(most);
    if let Some(parting) = partings.get(value as usize) {
        let reading = format!("{} of the first {}", value + 1, most + 1);
        sheet.slider = (most > 0).then_some(Slider {
            name: "Split".into(),
            value,
            most,
            reading,
        });
        // At a single split, CAPRI has nothing to learn from.
        let capri = if most == 0 {
            ""
        } else if parting.capri_waited {
            "; CAPRI waits here"
        } else {
            "; CAPRI does not wait here"
        };
        let caption = format!(
            "at `{}`; a number is the warp that a thread came from{capri}",
            job.program.excerpt(parting.pc),
        );
        sheet.add_drawing(
            "New warps",
            &caption,
            new_warps(Pen::new(focus), parting, job.warp_size as usize),
        );
    }
    let bar = |scheme: Scheme| {
        let tally = tallies[scheme as usize];
        let part = |style, cycles: u64| (style, cycles, grouped(cycles));
        let parts = vec![
            part(VECTOR, tally.work),
            part(Style::Awaited, tally.waits * wait_cost),
            part(COSTLY, tally.moves * move_cost),
        ];
        let total = count(tally.cycles(wait_cost, move_cost), "cycle");
        StackedBar {
            name: scheme.name(),
            parts,
            reading: format!(
                "{total}; {}, {}",
                count(tally.passes, "pass"),
                count(tally.waits, "wait")
            ),
        }
    };
    let mut pen = Pen::new(focus);
    pen.bars(&Vec::from_iter(
        Scheme::ALL
            .into_iter()
            .filter(|&scheme| most > 0 || !matches!(scheme, Scheme::Capri))
            .map(bar),
    ));
    pen.legend(&[
        (VECTOR, "instructions"),
        (Style::Awaited, "then waiting"),
        (COSTLY, "then moving state"),
    ]);
    sheet.add_drawing("Whole run", "", pen);
    Ok(sheet)
}

fn new_warps(mut pen: Pen, parting: &Parting, lanes: usize) -> Pen {
    let left = 7.0 * pen.character;
    let warps = parting.paths.first().map_or(0, Vec::len);
    let packed = [Scheme::Compaction, Scheme::MicroKernels].map(|scheme| {
        (
            scheme,
            Vec::from_iter(parting.paths.iter().map(|masks| scheme.pack(masks, lanes))),
        )
    });
    let rows = warps
        + packed
            .iter()
            .flat_map(|(_, paths)| paths)
            .map(Vec::len)
            .sum::<usize>();
    let pitch = (RIGHT - left) / lanes as f64;
    let row = f64::min(1.25, HEIGHT / rows as f64);
    let size = (pitch * 0.92, row * 0.9);
    let letter = |path: usize| char::from(b'A' + (path % 26) as u8).to_string();
    let heading = |pen: &mut Pen, y: f64, name: &str, passes: usize| {
        pen.text(Style::Title, Start, (0.0, y + 0.4), name);
        pen.text(
            Style::Remark,
            Start,
            (15.0 * pen.character, y + 0.4),
            &count(passes as u64, "pass"),
        );
    };
    let passes = parting
        .paths
        .iter()
        .flatten()
        .filter(|&&mask| mask != 0)
        .count();
    heading(&mut pen, 0.0, Scheme::Plain.name(), passes);
    for (warp, lane) in (0..warps).flat_map(|warp| (0..lanes).map(move |lane| (warp, lane))) {
        let at = (left + lane as f64 * pitch, HEADING + warp as f64 * row);
        match parting
            .paths
            .iter()
            .position(|masks| has_lane(masks[warp], lane))
        {
            Some(path) => pen.cell(thread(path), at, size, &letter(path)),
            None => pen.rect(UNUSED, at, size),
        }
        if lane == 0 && row > 0.55 {
            pen.text(
                Style::Remark,
                End,
                (left - 0.7, at.1 + size.1 / 2.0),
                &format!("warp {warp}"),
            );
        }
    }
    let mut y = HEADING + warps as f64 * row;
    for (scheme, paths) in &packed {
        heading(
            &mut pen,
            y + 0.2,
            scheme.name(),
            paths.iter().map(Vec::len).sum(),
        );
        y += 0.2 + HEADING;
        for (path, new) in paths.iter().enumerate() {
            pen.text(
                Style::Title,
                End,
                (left - 0.7, y + size.1 / 2.0),
                &letter(path),
            );
            for threads in new {
                for (lane, origin) in threads.iter().take(lanes).enumerate() {
                    let at = (left + lane as f64 * pitch, y);
                    let Some((home, home_lane)) = *origin else {
                        pen.rect(UNUSED, at, size);
                        continue;
                    };
                    let draw = |pen: &mut Pen| pen.cell(thread(path), at, size, &home.to_string());
                    match warps {
                        ..=MOST_MOVING => pen.arriving(
                            (
                                (home_lane as f64 - lane as f64) * pitch,
                                HEADING + home as f64 * row - y,
                            ),
                            draw,
                        ),
                        _ => draw(&mut pen),
                    }
                }
                y += row;
            }
        }
    }
    pen
}
