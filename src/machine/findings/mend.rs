//! What would mend a race, and where a barrier would have to go.

use super::AccessKind;
use crate::diagnostic::SourceLine;
use crate::ir::{Op, Pc, Program};

/// How far apart two threads are.
#[derive(Clone, Copy, PartialEq)]
pub enum Distance {
    Lanes,
    Warps,
    Blocks,
}

/// A hint, and the line after which a barrier would help. The earlier access comes first.
/// `is_contested` says that several lanes write the cell in one instruction.
pub fn race(
    program: &Program,
    pcs: [Pc; 2],
    touches: [AccessKind; 2],
    distance: Distance,
    is_contested: bool,
) -> (String, Option<SourceLine>) {
    let low = pcs[0].min(pcs[1]);
    let high = pcs[0].max(pcs[1]);
    let around = program.loops_around(low).find(|&(_, end)| end > high);
    let first = program.at(low);
    let second = program.at(high);
    let only_writes = touches[0] == touches[1];
    let hint = if first.line == second.line
        && !only_writes
        && (is_contested || first.span == second.span)
    {
        "threads that read, change and write one cell lose each other's updates: use an atomic, \
         such as `atomicAdd`"
    } else if low == high && (is_contested || around.is_none()) {
        "which value stays is left to chance: give each thread a cell of its own, or let only one \
         of them write"
    } else if distance == Distance::Blocks {
        "no barrier reaches across blocks: write to another buffer than is read, use atomics, or \
         do the second access in a later launch"
    } else {
        let (place, line) = barrier_place(program, pcs, around, distance);
        let (why, or_else) = match distance {
            Distance::Lanes => (
                "a GPU need not keep a warp's lanes in lockstep",
                " or, if only one warp shares this data, a `__syncwarp()`",
            ),
            _ => ("warps run at their own pace", ""),
        };
        return (
            format!(
                "{why}. Put a barrier {place}: a `__syncthreads()` that every thread \
                 reaches{or_else}"
            ),
            line,
        );
    };
    (hint.into(), None)
}

fn barrier_place(
    program: &Program,
    pcs: [Pc; 2],
    around: Option<(Pc, Pc)>,
    distance: Distance,
) -> (String, Option<SourceLine>) {
    let low = pcs[0].min(pcs[1]);
    let high = pcs[0].max(pcs[1]);
    let code_of = |pc: Pc| program.routine_at(pc).map(|routine| routine.entry);
    if code_of(low) != code_of(high) {
        return ("between the two".into(), None);
    }
    let is_parted = program.has_barrier_between(low, high);
    // In a loop, the end of one trip can race with the start of the next.
    if let Some((start, _)) = around
        && (is_parted || distance == Distance::Lanes && pcs[0] >= pcs[1])
    {
        return (
            format!(
                "at the end of each trip of the loop on line {}",
                program.at(start).line
            ),
            program.last_line_of_loop(start),
        );
    }
    let is_on_both_sides = |(opener, join): (Pc, Pc)| match program.at(opener).op {
        Op::Branch { otherwise, .. } => {
            opener <= low && otherwise < join && (low + 2..=high).contains(&otherwise)
        }
        _ => false,
    };
    if program.openers_around(high).any(is_on_both_sides) {
        return (
            "between the two sides, by making an `if` of each".into(),
            None,
        );
    }
    let call = program
        .call_indices_of(low)
        .find(|&call| program.call_indices_of(high).any(|other| other == call));
    let openers = program.openers_around(high);
    let opener = openers.take_while(|&(pc, _)| pc > low).last();
    // The statement that holds the later access, or the branch around it, may have begun some lines up.
    let held = opener.map_or(high, |(pc, _)| pc);
    let begun = (low + 1..=held)
        .rev()
        .find(|&pc| program.at(pc).begins.is_some() && program.at(pc).call == call);
    let line = match begun.and_then(|pc| program.at(pc).begins) {
        Some(statement)
            if program.at(held).call == call
                && !matches!(program.at(held).op, Op::Scope { .. }) =>
        {
            program
                .sources
                .line_of(program.statements[statement as usize].start)
        }
        _ => program.line_within(held, call),
    };
    let earlier = program.line_within(low, call);
    if line.number > earlier.number_in(line.file).unwrap_or(0) {
        (
            format!("before line {line}"),
            Some(line.file.line(line.number - 1)),
        )
    } else {
        (
            format!("between the two, by splitting line {line} into a read and a write"),
            None,
        )
    }
}
