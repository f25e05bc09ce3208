//! Live ranges beside the code, and what a warp must store with and without scalar registers.

use super::pen::{COSTLY, Pen, SCALAR, StackedBar, VECTOR};
use super::{Focus, LIVENESS, SAMPLED_INSTRUCTIONS, Study, StudySheet, Subject};
use crate::analysis::{Allocation, Analysis, Liveness};
use crate::diagnostic::Result;
use crate::figure::cut;
use crate::figure::frame::Anchor::{End, Middle, Start};
use crate::figure::style::Style;
use crate::ir::{Bank, Pc};
use crate::timing::rerun;
use crate::words::{count, grouped, percent};

const MOST_DRAWN: usize = 160;
const CODE_WIDTH: f64 = 30.0;
const TOP: f64 = 1.9;

pub fn sheet(subject: &Subject, study: &Study, focus: Focus) -> Result<StudySheet> {
    let analysis = subject.analysis()?;
    let job = &subject.sample.job;
    let liveness = [Liveness::Warp, Liveness::Thread][study.get(&LIVENESS) as usize];
    let both = [
        analysis.allocate(None, liveness)?,
        analysis.allocate(Some(study.rule()), liveness)?,
    ];
    let [before, after] = both
        .each_ref()
        .map(|allocation| allocation.bytes_per_warp(job.warp_size));
    let (headline, detail) =
        match rerun::first_difference(job, both[1].program(&analysis.ssa), SAMPLED_INSTRUCTIONS) {
            Some(wrong) => (
                "On these registers, the kernel goes wrong.".into(),
                format!(
                    "On line {}, `{}` gives {} in lane {}, and should give {}.",
                    job.program.at(wrong.pc).line,
                    job.program.excerpt(wrong.pc),
                    wrong.is,
                    wrong.lane,
                    wrong.should_be
                ),
            ),
            None => (
                format!("A warp needs {} of registers.", count(after, "byte")),
                format!(
                    "With no scalars it needs {}{}. Run on these registers, every value comes out \
                 the same.",
                    grouped(before),
                    if after < before {
                        format!(", so {}% is saved", percent(before - after, before))
                    } else {
                        String::new()
                    }
                ),
            ),
        };
    let rules = "A vector register holds 4 bytes for each lane, and a scalar one 4 bytes in all. \
        A pointer takes two. Predicates are left out. A published study (Lucas) found 26.5% \
        fewer registers, on other kernels.";
    let mut sheet = StudySheet::saying(headline, detail, format!("{rules}{}", subject.cut()));
    let bar = |name, allocation: &Allocation| {
        let vectors = allocation.words(false);
        let scalars = allocation.words(true);
        let parts = vec![
            (
                VECTOR,
                vectors * u64::from(job.warp_size),
                format!("{vectors} vector"),
            ),
            (SCALAR, scalars, String::new()),
        ];
        let reading = format!(
            "+ {scalars} scalar = {}",
            count(allocation.bytes_per_warp(job.warp_size), "byte")
        );
        StackedBar {
            name,
            parts,
            reading,
        }
    };
    let mut storage = Pen::new(focus);
    storage.bars(&[bar("No scalars", &both[0]), bar("With scalars", &both[1])]);
    sheet.add_drawing("Storage for one warp", "", storage);
    let caption = match job.program.code.len() {
        ..=MOST_DRAWN => "a column for each register; the code runs down",
        _ => "a column for each register; only the start of the code",
    };
    sheet.add_drawing(
        "Live ranges",
        caption,
        live_ranges(Pen::new(focus), analysis, &both),
    );
    Ok(sheet)
}

fn live_ranges(mut pen: Pen, analysis: &Analysis, both: &[Allocation; 2]) -> Pen {
    let character = pen.character;
    let program = &*analysis.ssa.program;
    let code = &program.code[..program.code.len().min(MOST_DRAWN)];
    // A range that is live before an instruction reaches from the middle of the one above to its
    // own.
    let mut middles = vec![TOP];
    let mut y = TOP + 0.5;
    let step = (17.0 / code.len() as f64).clamp(0.4, 0.9);
    for group in code.chunk_by(|a, b| a.line == b.line || b.op.is_marker()) {
        let counted = group
            .iter()
            .filter(|instruction| !instruction.op.is_marker())
            .count()
            .max(1) as f64;
        let height = f64::max(0.7 + step, counted * step);
        let line = group[0].line;
        let text = program.sources.line(line).unwrap_or_default().1.trim();
        pen.line(Style::Rail, (0.0, y), (100.0, y));
        pen.text(
            Style::Remark,
            End,
            (2.5 * character, y + height / 2.0),
            &line.number.to_string(),
        );
        pen.text(
            Style::Value,
            Start,
            (3.5 * character, y + height / 2.0),
            &cut(text, (CODE_WIDTH / character) as usize - 4),
        );
        let mut passed = 0.0;
        for instruction in group {
            passed += f64::from(!instruction.op.is_marker());
            middles.push(y + height * f64::max(passed - 0.5, 0.0) / counted);
        }
        y += height;
    }
    middles.push(y);
    let stored = |allocation: &Allocation, is_scalar: bool| -> Vec<usize> {
        let registers = allocation.registers.iter().enumerate();
        registers
            .filter(|(_, held)| held.is_scalar == is_scalar && held.reg.bank != Bank::Predicate)
            .map(|(index, _)| index)
            .collect()
    };
    let groups = [
        ("No scalars", &both[0], false),
        ("Vector", &both[1], false),
        ("Scalar", &both[1], true),
    ];
    let columns: u64 = groups.iter().map(|group| group.1.words(group.2)).sum();
    let pitch = f64::min(8.0, (94.0 - CODE_WIDTH) / columns.max(1) as f64);
    let mut x = CODE_WIDTH + 1.0;
    let holders = analysis.ssa.holders();
    let mut has_awaited = false;
    let mut has_clash = false;
    for (group, (title, allocation, is_scalar)) in groups.into_iter().enumerate() {
        if group < 2 {
            pen.text(
                Style::Title,
                Start,
                (x, 0.4),
                if group == 0 { title } else { "With scalars" },
            );
        }
        let letter = if is_scalar { 's' } else { 'v' };
        let mut number = 0;
        for register in stored(allocation, is_scalar) {
            // A pointer takes two registers, and so two columns.
            let words = 1 + u32::from(allocation.registers[register].reg.bank == Bank::Long);
            for word in 0..words {
                let name = format!("{letter}{}", number + word);
                let name = &name[usize::from(pitch < 2.2 * character)..];
                if pitch >= 0.9 * pen.width(name) {
                    pen.text(
                        Style::Remark,
                        Middle,
                        (x + pitch * (f64::from(word) + 0.45), 1.35),
                        name,
                    );
                }
            }
            number += words;
            let width = pitch * f64::from(words);
            let place = |(first, last): (Pc, Pc)| {
                let top = middles[first as usize];
                let bottom = middles[last as usize + 1];
                (
                    (x, top + 0.02),
                    (width - pitch * 0.1, f64::max(bottom - top - 0.04, 0.08)),
                )
            };
            let ranges = || {
                allocation
                    .ranges
                    .iter()
                    .filter(|range| range.register == register)
            };
            let awaited: Vec<Pc> = ranges().flat_map(|range| &range.awaited).copied().collect();
            for (from, size) in stretches(&awaited, code.len()).into_iter().map(place) {
                pen.rect(Style::Awaited, from, size);
                has_awaited = true;
            }
            for range in ranges() {
                let holder = range.values.iter().find_map(|&value| holders[value]);
                let name = holder.map_or("", |holder| &program.declarations[holder].name);
                let clashes = range.live.iter().any(|pc| awaited.contains(pc));
                has_clash |= clashes;
                let style = if clashes {
                    COSTLY
                } else if is_scalar {
                    SCALAR
                } else {
                    VECTOR
                };
                for (from, size) in stretches(&range.live, code.len()).into_iter().map(place) {
                    pen.cell(
                        style,
                        from,
                        size,
                        &format!("{name}{}", if clashes { "!" } else { "" }),
                    );
                }
            }
            x += width;
        }
        x += if group == 0 { 3.5 } else { 1.0 };
        x = x.max(CODE_WIDTH + 12.0 * character);
    }
    let mut keys = vec![(VECTOR, "vector"), (SCALAR, "scalar")];
    if has_awaited {
        keys.push((Style::Awaited, "needed by waiting lanes"));
    }
    if has_clash {
        keys.push((COSTLY, "! overwrites what they need"));
    }
    pen.legend(&keys);
    pen
}

/// The first and the last of each unbroken stretch among those below `length`.
fn stretches(places: &[Pc], length: usize) -> Vec<(Pc, Pc)> {
    let mut stretches: Vec<(Pc, Pc)> = Vec::new();
    for pc in (0..length as Pc).filter(|pc| places.contains(pc)) {
        match stretches.last_mut().filter(|last| last.1 + 1 == pc) {
            Some(last) => last.1 = pc,
            None => stretches.push((pc, pc)),
        }
    }
    stretches
}
