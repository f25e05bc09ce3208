//! Each access of a kernel, drawn from its lanes to their sectors or banks.

use super::pen::Pen;
use super::{Focus, Line, Study, StudySheet, Subject, Weight};
use crate::diagnostic::Result;
use crate::figure::access::{buffer_of, code_of, drawing, unit, verb, verdict};
use crate::figure::short_number;
use crate::timing::memory::AccessCost;
use crate::words::grouped;
use std::cmp::Reverse;

const MOST_LISTED: usize = 200;
const DRAWING_ROWS: f64 = 10.0;

pub fn sheet(subject: &Subject, _: &Study, focus: Focus) -> Result<StudySheet> {
    let job = &subject.sample.job;
    let accesses = &subject.sample.accesses.list;
    let rules = "Global memory moves whole 32-byte sectors. Shared memory has 32 banks of 4-byte \
        words: different words of one bank take turns, and one word is broadcast. At 8 bytes a \
        lane it serves half a warp at a time, and at 16 a quarter. Caches are left out.";
    let headline = "No lane touches global or shared memory.".into();
    let mut sheet =
        StudySheet::saying(headline, String::new(), format!("{rules}{}", subject.cut()));
    let listed = || (0..).zip(accesses).take(MOST_LISTED);
    let is_read = |access: &AccessCost| job.program.at(access.pc).op.is_load();
    let most_wasteful = listed().max_by_key(|&(index, access)| {
        (access.cost - access.least, is_read(access), Reverse(index))
    });
    let Some((pick, picked)) = listed()
        .find(|(index, _)| Some(*index) == focus.pick)
        .or(most_wasteful)
    else {
        return Ok(sheet);
    };
    sheet.pick = Some(pick);
    (sheet.headline, sheet.detail) = verdict(&picked.worst, job, picked.pc);
    let mut pen = Pen::new(focus);
    pen.insert(drawing(&picked.worst, job), DRAWING_ROWS);
    let caption = if picked.times > 1 {
        format!("the costliest of its {} executions", grouped(picked.times))
    } else {
        String::new()
    };
    sheet.add_drawing("From lanes to addresses", &caption, pen);

    let line = |(index, access): (u32, &AccessCost)| {
        let instruction = job.program.at(access.pc);
        let verb = verb(&instruction.op);
        let name = buffer_of(&access.worst, job);
        let unit = unit(&access.worst);
        let mean = |total: u64| short_number(total as f64 / access.times as f64);
        let ending = if access.cost == access.times { "" } else { "s" };
        let cells = Line::of(&[
            &format!("`{}`", code_of(&access.worst, job, access.pc)),
            &instruction.line.compact(),
            &format!(
                "{verb} {} `{name}`",
                if access.worst.is_shared {
                    "shared"
                } else {
                    "global"
                }
            ),
            &grouped(access.times),
            &format!("{} {unit}{ending}", mean(access.cost)),
            &mean(access.least),
        ]);
        let weight = if access.cost >= 2 * access.least {
            Weight::Main
        } else {
            Weight::Plain
        };
        Line {
            pick: Some(index),
            source_line: Some(instruction.line),
            weight,
            ..cells
        }
    };
    let caption = if accesses.len() > MOST_LISTED {
        "the first 200"
    } else {
        "choose one to draw it"
    };
    sheet.add_table(
        "Accesses",
        caption,
        &["Code", "Line", "Access", "Times", "Mean cost", "At best"],
        listed().map(line).collect(),
    );
    Ok(sheet)
}
