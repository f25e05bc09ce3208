//! Tables for spreadsheets.

use super::ExportSubject;
use crate::diagnostic::{Limit, Result, bail};
use crate::ir::print;
use crate::machine::Action;
use crate::scenario::link::Link;
use crate::scenario::sliced;
use crate::trace::Clock;
use crate::words::grouped;
use std::ops::RangeInclusive;

/// About as many rows as a spreadsheet holds.
const MOST_STEPS: u64 = 1_000_000;

/// A cell that a spreadsheet would take for a formula gets an apostrophe in front.
pub fn line<T: AsRef<str>>(cells: &[T]) -> String {
    let harmless = |text: &T| {
        let text = text.as_ref();
        let is_formula = text.starts_with(['\t', '\r', '\n'])
            || text.trim_start().starts_with(['=', '+', '-', '@']);
        let mark = if is_formula { "'" } else { "" };
        format!("{mark}{}", text.replace('\t', " "))
    };
    // Some spreadsheets also split at a semicolon. As a comment's mark, it gets its cell quoted.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .comment(Some(b';'))
        .buffer_capacity(256)
        .from_writer(Vec::new());
    let written = writer.write_record(cells.iter().map(harmless));
    written.expect("memory takes any record");
    let bytes = writer.into_inner().expect("memory needs no flushing");
    String::from_utf8_lossy(&bytes).into()
}

/// The followed warp's steps, one a row. The range is cut to the run.
pub async fn trace(link: &Link, steps: RangeInclusive<u64>) -> Result<String> {
    let trace = ExportSubject::open(link)?.trace().await?;
    let first = (*steps.start()).max(1);
    let last = (*steps.end()).min(trace.end.steps);
    if last.saturating_sub(first) >= MOST_STEPS {
        bail!(Limit::Rows => None, "{} steps are over the limit of {} for a table",
            grouped(last - first + 1), grouped(MOST_STEPS);
            "choose a shorter range");
    }
    let program = &trace.job().program;
    let lanes = u64::from(trace.job().warp_size);
    let mut reader = trace.reader();
    let mut table = line(&[
        "step",
        "cycle",
        "event",
        "line",
        "instruction",
        "source",
        "mask",
        "busy_slots",
        "idle_slots",
    ]);
    let mut before = reader.after(Clock::Steps, (first - 1).min(last)).0;
    for step in first..=last {
        let (tally, Some(event)) = reader.after(Clock::Steps, step) else {
            break;
        };
        let name = match event.action {
            Action::Split => "split",
            Action::SwitchSides => "switch sides",
            Action::Rejoin => "rejoin",
            Action::Wait => "wait",
            Action::Resume => "next group",
            Action::Release => "go on alone",
            Action::Vote => "vote",
            Action::Agree => "branch",
            Action::Exit => "exit",
            Action::Work | Action::UnevenWork => "work",
            _ => "instruction",
        };
        let (mnemonic, operands) = print::instruction(program, event.pc);
        let busy = tally.busy_slots() - before.busy_slots();
        table += &line(&[
            step.to_string(),
            tally.cycles.to_string(),
            name.into(),
            program.at(event.pc).line.compact(),
            format!("{mnemonic} {operands}").trim().into(),
            program.excerpt(event.pc),
            format!("{:#010x}", event.mask),
            busy.to_string(),
            ((tally.cycles - before.cycles) * lanes - busy).to_string(),
        ]);
        before = tally;
        if step % 64 == 0 {
            sliced::pause().await;
        }
    }
    Ok(table)
}
