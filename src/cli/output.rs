//! Errors and results, for people to read.

use super::annotated::Annotator;
use super::input::LoadedInput;
use crate::diagnostic::Diagnostic;
use crate::machine::{Finding, FindingKind};
use crate::scenario::{data, report, typed};
use crate::trace::Outcome;
use crate::words::{count, grouped};
use annotate_snippets::Level;
use serde::Serialize;
use std::io::{self, Write};

const SHOWN_ELEMENTS: usize = 64;

pub fn summary(
    out: &mut impl Write,
    input: &LoadedInput,
    outcome: &Outcome,
    differences: Option<&[String]>,
) -> io::Result<()> {
    let job = &outcome.job;
    let journal = &outcome.journal;
    let totals = outcome.totals;
    write!(out, "{}", input.note_on_main())?;
    for launch in &job.launches {
        let grid = typed::show_dimensions(launch.grid);
        let block = typed::show_dimensions(launch.block);
        writeln!(
            out,
            "{}: a grid of {grid}, blocks of {block}, warps of {}",
            job.program.kernels[launch.kernel].name, job.warp_size
        )?;
    }
    write!(out, "{}", input.account())?;
    let busy = grouped(totals.busy_slots);
    let idle = grouped(totals.idle_slots(job.warp_size));
    let cycles = count(totals.cycles, "cycle");
    let warps = count(outcome.warps, "warp");
    writeln!(
        out,
        "{cycles}, summed over {warps}: {busy} busy and {idle} idle slots ({}% busy)",
        totals.busy_percent(job.warp_size)
    )?;
    let annotator = Annotator::of(input);
    for finding in &journal.findings {
        let shown = shown_finding(finding);
        write!(
            out,
            "{}",
            annotator.show(Level::WARNING, &shown, io::stdout())
        )?;
    }
    if let Some(note) = scheduler_note(outcome.scheduler_note(), journal.findings.iter()) {
        writeln!(out, "note: {note}")?;
    }
    if journal.findings.is_empty() {
        writeln!(out, "nothing was found on this input")?;
    } else if let Some(caveat) = input.caveat(&journal.findings) {
        writeln!(out, "{caveat}")?;
    }
    verdict(out, differences)?;
    values(out, outcome)?;
    // Scripts read the last line.
    verdict(
        out,
        differences.map(|all| &all[all.len().saturating_sub(1)..]),
    )
}

fn values(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    let journal = &outcome.journal;
    for (index, buffer) in report::buffers(outcome) {
        let numbers = || data::numbers(&outcome.memory, index, buffer);
        let shown: Vec<String> = numbers()
            .take(SHOWN_ELEMENTS)
            .map(|(ty, bits)| ty.show(bits))
            .collect();
        let length = buffer
            .record
            .as_ref()
            .map_or(buffer.bytes / buffer.element.size(), |_| {
                numbers().count() as u32
            });
        let more = if length as usize > shown.len() {
            format!(", … {} in all", grouped(length.into()))
        } else {
            String::new()
        };
        writeln!(out, "{} = [{}{more}]", buffer.name, shown.join(", "))?;
    }
    if !journal.printed.is_empty() {
        writeln!(
            out,
            "printed:\n{}",
            journal
                .printed
                .strip_suffix('\n')
                .unwrap_or(&journal.printed)
        )?;
    }
    if journal.printed_was_cut {
        writeln!(out, "(the output was cut after its first 1 MiB)")?;
    }
    Ok(())
}

pub fn shown_finding(finding: &Finding) -> Diagnostic {
    let message = finding_title(finding.kind, &finding.message, finding.count);
    Diagnostic::at(finding.span, message).hint(&finding.hint)
}

/// That the run has tried the other scheduler or, if that is worth it, how to.
pub fn scheduler_note<'a>(
    tried: Option<String>,
    mut findings: impl Iterator<Item = &'a Finding>,
) -> Option<String> {
    let offer = "to run it as a GPU since Volta would, add `--scheduler independent`";
    tried.or_else(|| findings.any(|it| it.may_be_valid).then(|| offer.into()))
}

pub fn finding_title(kind: FindingKind, message: &str, times: u64) -> String {
    format!("{}: {message} ({})", kind.name(), count(times, "time"))
}

/// On one line.
pub fn json(out: &mut impl Write, report: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, report)?;
    writeln!(out)
}

/// Whether `expect` is met, if there is one.
pub fn verdict(out: &mut impl Write, differences: Option<&[String]>) -> io::Result<()> {
    if let Some([]) = differences {
        writeln!(out, "as expected")?;
    }
    for difference in differences.unwrap_or_default() {
        writeln!(out, "not as expected: {difference}")?;
    }
    Ok(())
}
