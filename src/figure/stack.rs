//! The machine's own divergence stack.

use super::{Cell, Look, Row, Stress, cells};
use crate::diagnostic::SourceLine;
use crate::ir::{BranchForm, Op, Program, ScopeForm, has_lane};
use crate::machine::Entry;
use crate::trace::Moment;
use crate::words::{count, grouped};

/// More entries would push the heatmap out of sight.
pub const MOST_SHOWN: usize = 9;
/// Even when the whole stack is asked for.
const MOST_LISTED: usize = 256;

/// From the top down.
pub fn rows(moment: &Moment) -> Vec<Row> {
    let trace = &moment.trace;
    let stack = &moment.warp().stack;
    let mut above = 0;
    let row = |(depth, entry): (usize, &Entry)| {
        let (label, line) = describe(&trace.job().program, entry);
        let letter = if depth == 0 {
            moment.letter()
        } else if entry.awaits.is_none() {
            trace.letter(entry.start, entry.mask, moment.live())
        } else {
            None
        };
        let cell = |lane: usize| {
            if has_lane(entry.mask, lane) {
                Cell::new(
                    if depth == 0 {
                        Look::Busy
                    } else {
                        Look::Waiting
                    },
                    letter,
                    "1",
                )
            } else {
                Cell::new(Look::Clear, None, "0")
            }
        };
        let (figure, note) = match (depth, entry.awaits) {
            _ if entry.mask == 0 => (
                "",
                if depth == 0 {
                    "its lanes just left"
                } else {
                    "its lanes have left"
                }
                .into(),
            ),
            (0, _) if moment.is_last() && trace.end.live == 0 => ("runs to the end", String::new()),
            (0, _) => ("running", String::new()),
            (_, None) => ("", "waits its turn".into()),
            (_, Some(_)) if entry.mask & above == 0 => ("", "goes on next".into()),
            (_, Some(_)) => (
                "",
                format!(
                    "waits for {}",
                    count((entry.mask & above).count_ones(), "lane")
                ),
            ),
        };
        above |= entry.mask;
        let stress = if depth == 0 {
            Stress::Current
        } else {
            Stress::Plain
        };
        Row {
            label,
            cells: cells(trace, cell),
            figure: figure.into(),
            note,
            line,
            stress,
            ..Row::default()
        }
    };
    // Only a recursion goes deeper. All but the kernel's entry is then told in one row.
    let hidden = stack.depth().saturating_sub(MOST_LISTED);
    let is_listed =
        |&(depth, _): &(usize, &Entry)| !(MOST_LISTED - 1..stack.depth() - 1).contains(&depth);
    let mut rows: Vec<Row> = stack
        .entries()
        .enumerate()
        .filter(is_listed)
        .map(row)
        .collect();
    if hidden > 0 {
        let gap = Row {
            label: format!("{} more entries", grouped(hidden as u64)),
            cells: cells(trace, |_| Cell::new(Look::Bare, None, "⋮")),
            note: "all wait".into(),
            ..Row::default()
        };
        rows.insert(MOST_LISTED - 1, gap);
    }
    rows
}

/// Leaves `most` rows: the top ones, the bottom one, and between them one that stands for the rest.
/// `depth` counts the entries, listed or not.
pub fn fold(rows: &mut Vec<Row>, most: usize, depth: usize) {
    if rows.len() <= most {
        return;
    }
    let mut rest = rows.split_off(most - 2);
    let bottom = rest.pop();
    let label = format!("{} more entries", grouped((depth + 1 - most) as u64));
    let mut folded = Row {
        label,
        note: "all wait".into(),
        ..Row::default()
    };
    // A lane takes its colour from the entry in which it runs next.
    for entry in rest {
        if folded.cells.is_empty() {
            folded.cells = entry.cells;
            continue;
        }
        for (own, cell) in folded
            .cells
            .iter_mut()
            .zip(entry.cells)
            .filter(|pair| pair.0.look == Look::Clear)
        {
            *own = cell;
        }
    }
    rows.push(folded);
    rows.extend(bottom);
}

fn describe(program: &Program, entry: &Entry) -> (String, Option<SourceLine>) {
    if let Some(awaited) = entry.awaits {
        let name = match program.at(awaited).op {
            Op::Scope {
                form: ScopeForm::Call,
                ..
            } if program.at(awaited).call.is_none() && program.routine_at(awaited).is_some() => {
                return ("returned".into(), Some(program.at(entry.pc - 1).line));
            }
            Op::Scope {
                form: ScopeForm::Loop,
                ..
            } => "after loop",
            Op::Scope {
                form: ScopeForm::Trip,
                ..
            } => "next trip",
            Op::Scope {
                form: ScopeForm::Call,
                ..
            }
            | Op::Call { .. }
            | Op::Switch { is_call: true, .. } => "after call",
            Op::Scope {
                form: ScopeForm::Goto,
                ..
            } => "at label",
            Op::Switch { .. } => "after switch",
            _ => "rejoin",
        };
        let is_call = matches!(
            program.at(awaited).op,
            Op::Scope {
                form: ScopeForm::Call,
                ..
            } | Op::Call { .. }
        );
        return (
            name.into(),
            Some(
                program
                    .at(if is_call { awaited } else { entry.pc - 1 })
                    .line,
            ),
        );
    }
    let Some(opener) = program.code.get(entry.opened_by as usize) else {
        return ("kernel".into(), None);
    };
    let is_first = entry.start == entry.opened_by + 1;
    let name = match opener.op {
        Op::Branch {
            form: BranchForm::And,
            ..
        } => "right of &&",
        Op::Branch {
            form: BranchForm::Or,
            ..
        } => "right of ||",
        Op::Branch { .. } if is_first => "then",
        Op::Branch { .. } => "else",
        Op::Scope {
            form: ScopeForm::Loop,
            ..
        } => return ("loop".into(), Some(opener.line)),
        Op::Scope {
            form: ScopeForm::Trip,
            ..
        } => return ("this trip".into(), Some(opener.line)),
        Op::Scope {
            form: ScopeForm::Call,
            ..
        } => {
            let inlined = program
                .calls_of(entry.opened_by)
                .next()
                .map(|call| &call.function);
            let routine = program
                .routine_at(entry.opened_by)
                .map(|routine| &routine.name);
            let function = inlined.or(routine).map_or("call", String::as_str);
            return (format!("{function}()"), Some(opener.line));
        }
        Op::Scope {
            form: ScopeForm::Goto,
            ..
        } => return ("before label".into(), Some(opener.line)),
        Op::Call { routine, .. } => {
            let function = &program.routines[routine as usize].name;
            return (format!("{function}()"), Some(opener.line));
        }
        _ => {
            return (
                program.excerpt(entry.start).trim_end_matches(':').into(),
                Some(program.at(entry.start).line),
            );
        }
    };
    (name.into(), Some(program.at(entry.start).line))
}
