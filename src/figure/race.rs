//! Several runs under one clock, measured against the first.

use crate::trace::{Tally, Trace};
use crate::words::{count, grouped, list, percent};
use serde::{Deserialize, Serialize};

/// One line of the table: a name, and a value for each run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub values: Vec<String>,
    pub is_stressed: bool,
}

/// How much less `cycles` is than `baseline`, in percent. Negative if it is more.
pub fn saving(cycles: u64, baseline: u64) -> Option<f64> {
    (baseline > 0).then(|| 100.0 * (1.0 - cycles as f64 / baseline as f64))
}

/// With a true minus, and a decimal where it would otherwise read as nothing.
pub fn show_saving(saving: f64) -> String {
    let decimals = usize::from(saving != 0.0 && saving.abs() < 0.95);
    format!("{saving:.decimals$}%").replace('-', "−")
}

/// Each run comes with its tally: that of its end, or only so far. Savings need the former.
pub fn scores(runs: &[(&Trace, &Tally)], baseline: &str, are_whole: bool) -> Vec<Score> {
    let all_work = runs.iter().all(|(trace, _)| trace.end.passes > 0);
    let cycles_are_passes = runs
        .iter()
        .all(|(trace, _)| trace.end.passes == trace.end.cycles);
    let line = |name: &str, value: &dyn Fn(&Trace, &Tally) -> String| Score {
        name: name.into(),
        values: runs
            .iter()
            .map(|(trace, tally)| value(trace, tally))
            .collect(),
        is_stressed: name == "cycles"
            || name == "passes" && cycles_are_passes
            || name.starts_with("saving"),
    };
    let any = |holds: fn(&Trace) -> bool| runs.iter().any(|(trace, _)| holds(trace));
    let busy = |trace: &Trace, tally: &Tally| {
        format!(
            "{}%",
            percent(
                tally.busy_slots(),
                tally.cycles * u64::from(trace.job().warp_size)
            )
        )
    };
    let saved = |trace: &Trace, _: &Tally| {
        saving(trace.outcome.totals.cycles, runs[0].0.outcome.totals.cycles)
            .filter(|_| !trace.was_stopped() && !runs[0].0.was_stopped())
            .map_or("–".into(), show_saving)
    };
    let mut lines = Vec::new();
    if all_work {
        lines.push(line("passes", &|_, tally| grouped(tally.passes)));
    }
    if all_work && any(|trace| trace.end.rounds > 0) {
        lines.push(line("rounds", &|_, tally| grouped(tally.rounds)));
    }
    if !cycles_are_passes {
        lines.push(line("cycles", &|_, tally| grouped(tally.cycles)));
    }
    lines.push(line("lanes busy", &busy));
    lines.push(line("longest wait", &|_, tally| {
        count(tally.longest_wait(), "cycle")
    }));
    if are_whole && any(|trace| trace.outcome.warps > 1) {
        lines.push(line("cycles, all warps", &|trace, _| {
            grouped(trace.outcome.totals.cycles)
        }));
    }
    if are_whole {
        let name = format!("saving over {}", baseline.to_ascii_lowercase());
        lines.push(line(&name, &saved));
    }
    lines
}

/// For each run, whether the buffers that it has in common with the first end up the same.
pub fn results(runs: &[&Trace]) -> Option<Score> {
    let first = &runs.first()?.outcome;
    let verdict = |trace: &&Trace| {
        if trace.was_stopped() {
            return Some("⚠ never finished".into());
        } else if runs[0].was_stopped() {
            return Some("finished".into());
        }
        let pair = |buffer: &crate::ir::Region| {
            Some((
                first.job.region_named(&buffer.name)?,
                trace.job().region_named(&buffer.name)?,
            ))
        };
        let mut common = first
            .job
            .buffers
            .iter()
            .filter_map(|buffer| Some((&buffer.name, pair(buffer)?)))
            .peekable();
        common.peek()?;
        let differing = common.find(|(_, (own, other))| {
            !first.memory.holds_same(*own, &trace.outcome.memory, *other)
        });
        Some(differing.map_or("the same".into(), |(name, _)| format!("⚠ {name} differs")))
    };
    let values: Vec<Option<String>> = runs.iter().map(verdict).collect();
    values[1..].iter().any(Option::is_some).then(|| Score {
        name: "results".into(),
        values: values
            .into_iter()
            .map(|value| value.unwrap_or("–".into()))
            .collect(),
        is_stressed: false,
    })
}

/// The state of the race at a cycle, as a headline and the rest.
pub fn account(runs: &[(&str, &Trace)], cycle: u64) -> (String, String) {
    let named = |holds: &dyn Fn(&Trace) -> bool| {
        let chosen = runs.iter().filter(|(_, trace)| holds(trace));
        Vec::from_iter(chosen.map(|(name, _)| name.to_string()))
    };
    let least = runs
        .iter()
        .map(|(_, trace)| trace.end.cycles)
        .min()
        .unwrap_or(0);
    let done = named(&|trace| trace.end.cycles <= cycle && !trace.was_stopped());
    let stopped = named(&|trace| trace.end.cycles <= cycle && trace.was_stopped());
    let running = named(&|trace| trace.end.cycles > cycle);
    let first = named(&|trace| trace.end.cycles == least);
    let verb = |names: &[String], one: &'static str, several: &'static str| {
        format!(
            "{} {}",
            list(names.iter().cloned(), "and"),
            if names.len() == 1 { one } else { several }
        )
    };
    match (cycle, done.len()) {
        _ if !stopped.is_empty() => {
            let mut rest = Vec::new();
            if !done.is_empty() {
                rest.push(format!("{} finished.", verb(&done, "has", "have")));
            }
            if !running.is_empty() {
                rest.push(format!("{} still running.", verb(&running, "is", "are")));
            }
            (
                format!("{} stopped, unfinished.", verb(&stopped, "was", "were")),
                rest.join(" "),
            )
        }
        (0, 0) => (
            format!("{} under one clock.", count(runs.len() as u64, "run")),
            "Each step is one cycle for all of them.".into(),
        ),
        (_, 0) => (
            format!("Cycle {}.", grouped(cycle)),
            "All are still running.".into(),
        ),
        _ if !running.is_empty() => (
            format!("Cycle {}.", grouped(cycle)),
            format!(
                "{} finished. {} still running.",
                verb(&done, "has", "have"),
                verb(&running, "is", "are")
            ),
        ),
        _ if first.len() == runs.len() => (
            "A tie.".into(),
            format!("Each took {}.", count(least, "cycle")),
        ),
        _ => (
            format!("{} first,", verb(&first, "finishes", "finish")),
            format!(
                "in {}, where the slowest takes {}.",
                count(least, "cycle"),
                grouped(cycle)
            ),
        ),
    }
}
