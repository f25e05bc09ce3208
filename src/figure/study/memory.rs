//! Each access of a kernel, drawn from its lanes to their sectors or banks.

use super::pen::{COSTLY, Pen, UNUSED, VECTOR};
use super::{Focus, Line, Study, StudySheet, Subject, Weight};
use crate::diagnostic::{Result, Span};
use crate::figure::frame::Anchor::Start;
use crate::figure::short_number;
use crate::figure::style::Style;
use crate::ir::{Op, has_lane, lanes_of, pointer};
use crate::machine::Job;
use crate::timing::memory::{AccessCost, BANKS, Pattern, SECTOR_BYTES, WORD_BYTES};
use crate::words::{count, grouped};
use std::cmp::Reverse;

const MOST_LISTED: usize = 200;
/// Sectors that nobody touches are drawn too, if no more than these lie between the first and the
/// last.
const MOST_SECTORS: u64 = 64;
/// In characters.
const MARGIN: f64 = 7.0;
const LANES_BOTTOM: f64 = 1.8;
const MEMORY_TOP: f64 = 7.5;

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
    let pattern = &picked.worst;
    let (cost, least) = picked.worst.cost();
    let unit = |access: &AccessCost| {
        if access.worst.is_shared {
            "turn"
        } else {
            "sector"
        }
    };
    sheet.pick = Some(pick);
    sheet.headline = format!(
        "`{}` takes {}.",
        code_of(job, picked),
        count(cost, unit(picked))
    );
    sheet.detail = match (cost > least, pattern.is_shared) {
        (false, true) if cost > 1 => format!(
            "At {} bytes a lane, a turn serves only a part of the warp. No bank has a conflict.",
            pattern.bytes
        ),
        (false, _) => "No access of that much data takes fewer.".into(),
        (true, true) if least > 1 => format!(
            "The warp is served in {least} parts, and within a part, different words lie in one \
             bank. Spread over the banks, they would take {least}."
        ),
        (true, true) => format!(
            "That many different words lie in one bank. Spread over the banks, they would take \
             {least}."
        ),
        (true, false) => format!(
            "Side by side, the same data would fit in {}.",
            count(least, "sector")
        ),
    };
    let mut pen = Pen::new(focus);
    let left = MARGIN * pen.character;
    let pitch = (100.0 - left) / f64::from(job.warp_size);
    let targets = if pattern.is_shared {
        banks(&mut pen, left, pattern)
    } else {
        sectors(&mut pen, left, pattern, job)
    };
    pen.text(Style::Remark, Start, (0.0, 0.4), "lane");
    pen.number(0..job.warp_size as usize, (left + pitch * 0.46, 0.4), pitch);
    for lane in 0..job.warp_size as usize {
        let style = if has_lane(pattern.mask, lane) {
            VECTOR
        } else {
            UNUSED
        };
        pen.rect(
            style,
            (left + lane as f64 * pitch, LANES_BOTTOM - 1.0),
            (pitch * 0.92, 1.0),
        );
    }
    for (lane, x) in lanes_of(pattern.mask).zip(targets) {
        pen.line(
            Style::Wire,
            (left + (lane as f64 + 0.46) * pitch, LANES_BOTTOM),
            (x, MEMORY_TOP),
        );
    }
    let caption = if picked.times > 1 {
        format!("the costliest of its {} executions", grouped(picked.times))
    } else {
        String::new()
    };
    sheet.add_drawing("From lanes to addresses", &caption, pen);

    let line = |(index, access): (u32, &AccessCost)| {
        let instruction = job.program.at(access.pc);
        let verb = match instruction.op {
            Op::Load { .. } | Op::LoadWide { .. } => "reads",
            Op::Store { .. } | Op::StoreWide { .. } => "writes",
            _ => "updates",
        };
        let name = buffer_of(job, access);
        let mean = |total: u64| short_number(total as f64 / access.times as f64);
        let ending = if access.cost == access.times { "" } else { "s" };
        let cells = Line::of(&[
            &format!("`{}`", code_of(job, access)),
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
            &format!("{} {}{ending}", mean(access.cost), unit(access)),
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

fn buffer_of<'a>(job: &'a Job, access: &AccessCost) -> &'a str {
    let first = access.worst.addresses[access.worst.mask.trailing_zeros() as usize];
    job.region(pointer::split(first).0)
        .map_or("", |region| &region.name)
}

/// An instruction's span is the whole expression that uses the access. If that names the buffer
/// just once, this is only `buffer[…]`.
fn code_of(job: &Job, access: &AccessCost) -> String {
    let span = job.program.at(access.pc).span;
    let name = buffer_of(job, access).as_bytes();
    let text = job.program.sources.text(span).as_bytes();
    let is_start = |&at: &usize| {
        let is_in_word = at > 0 && (text[at - 1].is_ascii_alphanumeric() || text[at - 1] == b'_');
        !is_in_word && text[at..].starts_with(name) && text.get(at + name.len()) == Some(&b'[')
    };
    let mut starts = (0..text.len()).filter(is_start);
    let (Some(start), None) = (starts.next(), starts.next()) else {
        return job.program.excerpt(access.pc);
    };
    let mut end = start + name.len();
    let mut depth = 0;
    while end < text.len() && (depth > 0 || text[end] == b'[') {
        depth += i32::from(text[end] == b'[') - i32::from(text[end] == b']');
        end += 1;
    }
    job.program.sources.excerpt(Span {
        start: span.start + start as u32,
        end: span.start + end as u32,
    })
}

/// Gives how far across each active lane's address is drawn.
fn sectors(pen: &mut Pen, left: f64, pattern: &Pattern, job: &Job) -> Vec<f64> {
    let touched = pattern.pieces(SECTOR_BYTES);
    let first = touched[0];
    let last = touched[touched.len() - 1];
    let drawn: Vec<u64> = if last - first < MOST_SECTORS {
        (first..=last).collect()
    } else {
        touched.clone()
    };
    let pitch = (100.0 - left) / drawn.len().max(4) as f64;
    let byte = pitch * 0.96 / SECTOR_BYTES as f64;
    let across = |address: u64| {
        left + drawn.partition_point(|&sector| sector < address / SECTOR_BYTES) as f64 * pitch
            + (address % SECTOR_BYTES) as f64 * byte
    };
    pen.text(Style::Remark, Start, (0.0, MEMORY_TOP + 0.8), "sector");
    let mut free_from = 0.0;
    for &sector in &drawn {
        let x = across(sector * SECTOR_BYTES);
        let is_touched = touched.contains(&sector);
        pen.rect(
            if is_touched { Style::Fetched } else { UNUSED },
            (x, MEMORY_TOP),
            (pitch * 0.96, 1.6),
        );
        let label = job.describe_pointer(sector * SECTOR_BYTES);
        let room = pen.width(&label) + pen.character;
        if is_touched && x >= free_from && x + room <= 101.0 {
            pen.text(Style::Value, Start, (x, MEMORY_TOP + 2.1), &label);
            free_from = x + room;
        }
    }
    let addresses = || lanes_of(pattern.mask).map(|lane| pattern.addresses[lane]);
    let width = pattern.bytes as f64 * byte;
    for address in addresses() {
        pen.rect(
            VECTOR,
            (across(address) + width * 0.06, MEMORY_TOP + 0.15),
            (width * 0.88, 1.3),
        );
    }
    pen.legend(&[
        (VECTOR, "wanted"),
        (Style::Fetched, "moved with it"),
        (UNUSED, "not touched"),
    ]);
    addresses()
        .map(|address| across(address) + width / 2.0)
        .collect()
}

/// Likewise.
fn banks(pen: &mut Pen, left: f64, pattern: &Pattern) -> Vec<f64> {
    let pitch = (100.0 - left) / BANKS as f64;
    let turns = pattern.cost().0;
    let top = MEMORY_TOP + 1.0;
    let row = f64::min(1.25, 9.0 / turns as f64);
    let across = |word: u64| left + (word % BANKS) as f64 * pitch;
    pen.text(Style::Remark, Start, (0.0, MEMORY_TOP + 0.45), "bank");
    pen.number(
        0..BANKS as usize,
        (left + pitch * 0.46, MEMORY_TOP + 0.45),
        pitch,
    );
    for bank in 0..BANKS {
        pen.rect(
            UNUSED,
            (across(bank), top),
            (pitch * 0.92, turns as f64 * row),
        );
    }
    for turn in (1..=turns).rev().step_by((0.7 / row).ceil() as usize) {
        pen.text(
            Style::Remark,
            Start,
            (0.0, top + (turn as f64 - 0.5) * row),
            &format!("turn {turn}"),
        );
    }
    let mut first_turn = 0.0;
    for group in pattern.groups() {
        let mut taken = [0.0; BANKS as usize];
        for word in group.pieces(WORD_BYTES) {
            let turn = &mut taken[(word % BANKS) as usize];
            let index = pointer::split(word * WORD_BYTES).1 / WORD_BYTES as i64;
            let style = if *turn == 0.0 { VECTOR } else { COSTLY };
            let label = if pen.is_narrow() {
                String::new()
            } else {
                index.to_string()
            };
            pen.cell(
                style,
                (across(word), top + (first_turn + *turn) * row),
                (pitch * 0.92, row * 0.92),
                &label,
            );
            *turn += 1.0;
        }
        first_turn += group.turns() as f64;
    }
    pen.legend(&[
        (VECTOR, "a word"),
        (COSTLY, "a word that waits for its turn"),
    ]);
    lanes_of(pattern.mask)
        .map(|lane| across(pattern.addresses[lane] / WORD_BYTES) + pitch * 0.46)
        .collect()
}
