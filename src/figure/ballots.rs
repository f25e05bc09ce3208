//! The latest votes, bit by bit. A kernel without votes shows its latest branch condition.

use super::{Cell, Look, Row, Stress, cells};
use crate::ir::{Op, Pc, Program, Vote, has_lane};
use crate::trace::{Letter, Moment, Seen};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ballots {
    pub rows: Vec<Row>,
    /// How many rows to leave room for.
    pub room: usize,
    pub has_votes: bool,
}

/// The instructions that vote and that ran at all, with whether each is a ballot.
fn voting(moment: &Moment) -> impl Iterator<Item = (Pc, bool)> {
    let outcome = &moment.trace.outcome;
    let ran = (0..)
        .zip(&outcome.job.program.code)
        .zip(&outcome.by_instruction)
        .filter(|(_, totals)| totals.cycles > 0);
    ran.filter_map(|((pc, instruction), _)| {
        if let Op::Vote { kind, .. } = instruction.op {
            Some((pc, kind == Vote::Ballot))
        } else {
            None
        }
    })
}

pub fn ballots(moment: &Moment) -> Ballots {
    let (program, places) = (&moment.trace.job().program, Vec::from_iter(voting(moment)));
    if places.is_empty() {
        let condition = moment.tally.branch.map(|seen| {
            let (pc, is_switch) = (
                seen.event.pc,
                matches!(program.at(seen.event.pc).op, Op::Switch { .. }),
            );
            let letter = moment
                .trace
                .letter(pc + 1, seen.event.bits, moment.live())
                .filter(|_| !is_switch);
            row(
                moment,
                seen,
                if is_switch {
                    "first case".into()
                } else {
                    program.excerpt(pc)
                },
                letter,
            )
        });
        return Ballots {
            rows: Vec::from_iter(condition),
            room: 1,
            has_votes: false,
        };
    }
    // Rival ballots are told apart by the paths' colours, in the order of the source.
    let rivals: Vec<Pc> = places
        .iter()
        .filter(|place| place.1)
        .map(|place| place.0)
        .collect();
    let colour = |pc: Pc| {
        rivals
            .iter()
            .position(|&rival| rival == pc)
            .filter(|_| rivals.len() > 1)
            .map(|index| Letter(index as u32))
    };
    let mut votes: Vec<Seen> = moment.tally.votes.iter().flatten().copied().collect();
    votes.sort_by_key(|seen| seen.event.pc);
    let rows = votes
        .into_iter()
        .map(|seen| {
            row(
                moment,
                seen,
                question(program, seen.event.pc),
                colour(seen.event.pc),
            )
        })
        .collect();
    Ballots {
        rows,
        room: places.len().min(moment.tally.votes.len()),
        has_votes: true,
    }
}

/// What a vote asks: the last argument of its call.
fn question(program: &Program, pc: Pc) -> String {
    let call = program.sources.text(program.at(pc).span);
    let arguments = call
        .split_once('(')
        .and_then(|(_, rest)| rest.strip_suffix(')'))
        .unwrap_or(call);
    let asked = arguments
        .split_once(',')
        .map_or(arguments, |(_, asked)| asked);
    let asked = crate::diagnostic::Span::new(0, asked.len()).excerpt(asked);
    match program.at(pc).op {
        Op::Vote {
            kind: Vote::Any, ..
        } => format!("any {asked}"),
        Op::Vote {
            kind: Vote::All, ..
        } => format!("all {asked}"),
        _ => asked,
    }
}

fn row(moment: &Moment, Seen { event, step }: Seen, label: String, letter: Option<Letter>) -> Row {
    let cell = |lane: usize| match (has_lane(event.mask, lane), has_lane(event.bits, lane)) {
        (false, _) => Cell::new(Look::Idle, None, ""),
        (true, true) => Cell::new(Look::Busy, letter, "1"),
        (true, false) => Cell::new(Look::Clear, None, "0"),
    };
    let digits = moment.trace.job().warp_size as usize / 4;
    Row {
        label,
        cells: cells(&moment.trace, cell),
        figure: format!("yes: {}", event.bits.count_ones()),
        note: format!("0x{:0digits$x}", event.bits),
        line: Some(moment.trace.job().program.at(event.pc).line),
        step: Some(step),
        stress: if step == moment.step {
            Stress::Current
        } else {
            Stress::Plain
        },
        ..Row::default()
    }
}
