//! A block's threads at a branch, and the warps that each scheme makes of them.

use super::pen::{Bar, Pen, VECTOR};
use super::*;
use crate::analysis::Rule;
use crate::ir::has_lane;
use crate::timing::regroup::{Parting, Regrouping, Scheme};

const LEFT: f64 = 16.0;
const RIGHT: f64 = 100.0;
/// Larger blocks are drawn in thinner rows, and without motion.
const HEIGHT: f64 = 16.0;
const MOST_MOVING: usize = 8;
const PATHS: [[&str; 2]; 7] = [
    ["thread p0", "on-thread p0"],
    ["thread p1", "on-thread p1"],
    ["thread p2", "on-thread p2"],
    ["thread p3", "on-thread p3"],
    ["thread p4", "on-thread p4"],
    ["thread p5", "on-thread p5"],
    ["thread p6", "on-thread p6"],
];

pub fn sheet(subject: &Subject, study: &Study, focus: Focus) -> Result<Sheet> {
    let job = &subject.sample.job;
    let Regrouping { tallies, partings } =
        Regrouping::new(&subject.sample, subject.analysis()?.by(Rule::Lifetime));
    let (wait_cost, move_cost) = (study.get(&WAIT_COST).into(), study.get(&MOVE_COST).into());
    let rules = "Cycles are summed over warps. A wait is one warp that stops at a branch for the rest of its block. A move is \
                 one warp's state, written out and read back. CAPRI waits only where compaction paid last time.";
    let [plain, compacted, _, free] = tallies.map(|tally| tally.passes);
    let mut sheet = Sheet::saying(
        format!(
            "{} plain, {} compacted, {} as micro-kernels.",
            count(plain, "pass"),
            grouped(compacted),
            grouped(free)
        ),
        match subject.sample.blocks[0].warps.len() {
            _ if partings.is_empty() => "No branch splits a warp, so there is nothing to regroup.".into(),
            1 => "A block of one warp has no others to share with: launch more threads.".into(),
            _ => {
                let [plain, compacted, _, free] =
                    tallies.map(|tally| grouped(tally.cycles(wait_cost, move_cost)));
                format!("With waiting and moving counted, they take {plain}, {compacted} and {free} cycles.")
            }
        },
        format!("{rules}{}", subject.cut()),
    );
    let most = partings.len().saturating_sub(1) as u32;
    let value = focus.position.unwrap_or(0).min(most);
    if let Some(parting) = partings.get(value as usize) {
        let reading = format!("{} of the first {}", value + 1, most + 1);
        sheet.slider = (most > 0).then_some(Slider { name: "Split", value, most, reading });
        let caption = format!(
            "at `{}`; a number is the warp that a thread came from; CAPRI {} here",
            job.program.excerpt(parting.pc),
            if parting.capri_waited { "waits" } else { "does not wait" }
        );
        sheet.add_drawing("New warps", &caption, new_warps(parting, job.warp_size as usize));
    }
    let bar = |scheme: Scheme| {
        let tally = tallies[scheme as usize];
        let part = |classes, cycles: u64| (classes, cycles, grouped(cycles));
        let parts = vec![
            part(VECTOR, tally.work),
            part(["awaited", ""], tally.waits * wait_cost),
            part(["costly", "on-costly"], tally.moves * move_cost),
        ];
        let total = count(tally.cycles(wait_cost, move_cost), "cycle");
        Bar {
            name: scheme.name(),
            parts,
            reading: format!("{total}; {}, {}", count(tally.passes, "pass"), count(tally.waits, "wait")),
        }
    };
    let mut pen = Pen::default();
    pen.bars(&Scheme::ALL.map(bar));
    pen.legend(&[(VECTOR[0], "instructions"), ("awaited", "then waiting"), ("costly", "then moving state")]);
    sheet.add_drawing("Whole run", "", pen);
    Ok(sheet)
}

fn new_warps(parting: &Parting, lanes: usize) -> Pen {
    let (mut pen, warps) = (Pen::default(), parting.paths.first().map_or(0, Vec::len));
    let packed = [Scheme::Compaction, Scheme::MicroKernels]
        .map(|scheme| (scheme, Vec::from_iter(parting.paths.iter().map(|masks| scheme.pack(masks, lanes)))));
    let rows = warps + packed.iter().flat_map(|(_, paths)| paths).map(Vec::len).sum::<usize>();
    let (pitch, row) = ((RIGHT - LEFT) / lanes as f64, f64::min(1.25, HEIGHT / rows as f64));
    let size = (pitch * 0.92, row * 0.9);
    let letter = |path: usize| char::from(b'A' + (path % 26) as u8).to_string();
    let heading = |pen: &mut Pen, y: f64, name: &str, passes: usize| {
        pen.text("title start", (0.0, y + 0.4), name);
        pen.text("remark start", (0.0, y + 1.15), &count(passes as u64, "pass"));
    };
    let passes = parting.paths.iter().flatten().filter(|&&mask| mask != 0).count();
    heading(&mut pen, 0.0, Scheme::Plain.name(), passes);
    for (warp, lane) in (0..warps).flat_map(|warp| (0..lanes).map(move |lane| (warp, lane))) {
        let at = (LEFT + lane as f64 * pitch, warp as f64 * row);
        match parting.paths.iter().position(|masks| has_lane(masks[warp], lane)) {
            Some(path) => pen.cell(PATHS[path % PATHS.len()], at, size, &letter(path)),
            None => pen.rect("unused", at, size),
        }
        if lane == 0 && row > 0.55 {
            pen.text("remark end", (LEFT - 0.7, at.1 + size.1 / 2.0), &format!("warp {warp}"));
        }
    }
    let mut y = f64::max(warps as f64 * row, 1.5);
    for (scheme, paths) in &packed {
        y += 0.7;
        let top = y;
        pen.line("rail", (0.0, top - 0.4), (RIGHT, top - 0.4));
        heading(&mut pen, top, scheme.name(), paths.iter().map(Vec::len).sum());
        for (path, new) in paths.iter().enumerate() {
            pen.text("title end", (LEFT - 0.7, y + size.1 / 2.0), &letter(path));
            for threads in new {
                for (lane, thread) in threads.iter().take(lanes).enumerate() {
                    let at = (LEFT + lane as f64 * pitch, y);
                    let Some((home, home_lane)) = *thread else {
                        pen.rect("unused", at, size);
                        continue;
                    };
                    let mut draw =
                        |pen: &mut Pen| pen.cell(PATHS[path % PATHS.len()], at, size, &home.to_string());
                    match warps {
                        ..=MOST_MOVING => pen.arriving(
                            ((home_lane as f64 - lane as f64) * pitch, home as f64 * row - y),
                            &mut draw,
                        ),
                        _ => draw(&mut pen),
                    }
                }
                y += row;
            }
        }
        y = y.max(top + 1.5);
    }
    pen
}
