//! Names for a few stretches of the followed warp's steps: the comments after the barriers that end
//! a phase of the [`History`](super::history::History) or, without any, the source's barriers and loops.

use super::outline::{Cut, Loop, Piece, Round, comment};
use crate::diagnostic::{SourceLine, Span};
use crate::ir::{Op, Pc, Program};
use crate::words::grouped;
use serde::{Deserialize, Serialize};

pub const MOST_PHASES: usize = 16;
/// A round's last barrier is followed by about this many steps of counting and jumping back, at most.
const STEPS_TO_REPEAT: u64 = 6;

/// It starts after the one before it, or after step 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    pub last_step: u64,
    pub name: String,
    /// Neighbours with the same one belong together.
    pub group: Option<String>,
}

impl Phase {
    /// With its group's.
    pub fn full_name(&self) -> String {
        match &self.group {
            Some(group) => format!("{group}, {}", self.name),
            None => self.name.clone(),
        }
    }
}

struct Namer<'a> {
    program: &'a Program,
    phase_ends: &'a [u64],
    has_words: bool,
}

/// Either phases that are settled, or a loop, which takes as many as there is room for.
enum PhasePart<'a> {
    One(Phase),
    Loop(&'a Loop, Vec<Phase>),
}

/// None, or at least two, which together cover all `steps`. `entry` is the kernel's.
pub(super) fn phases(
    program: &Program,
    pieces: &[Piece],
    phase_ends: &[u64],
    entry: Pc,
    steps: u64,
) -> Vec<Phase> {
    let mut namer = Namer {
        program,
        phase_ends,
        has_words: false,
    };
    let is_worded = |cut: &Cut| namer.ends_phase(cut) && namer.words(cut).is_some();
    namer.has_words = pieces.iter().any(|piece| match piece {
        Piece::Barrier(cut) => is_worded(cut),
        Piece::Loop(looped) => looped.cuts.iter().any(is_worded),
    });
    let parts = namer.parts(pieces, entry, steps);
    let shares = shares(&parts);
    let mut phases: Vec<Phase> = Vec::new();
    for (part, share) in parts.into_iter().zip(shares) {
        let named = match part {
            PhasePart::One(phase) => vec![phase],
            PhasePart::Loop(looped, finest) => namer.within(looped, finest, share),
        };
        for mut phase in named {
            phase.last_step = phase.last_step.min(steps);
            if phase.last_step > phases.last().map_or(0, |last| last.last_step) {
                phases.push(phase);
            }
        }
    }
    if let Some(last) = phases.last_mut() {
        last.last_step = steps;
    }
    match phases.len() {
        0 | 1 => Vec::new(),
        _ => in_chunks(phases, MOST_PHASES),
    }
}

/// How many phases each part may have. What a short loop does not need goes to the longer ones.
fn shares(parts: &[PhasePart]) -> Vec<usize> {
    let need = |index: &usize| match &parts[*index] {
        PhasePart::One(_) => 1,
        PhasePart::Loop(looped, finest) => finest.len().max(looped.rounds.len()),
    };
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(need);
    let mut shares = vec![1; parts.len()];
    let mut left = MOST_PHASES;
    for (served, index) in order.iter().enumerate() {
        shares[*index] = need(index).min(left / (parts.len() - served)).max(1);
        left = left.saturating_sub(shares[*index]);
    }
    shares
}

/// At most `most`, each named after the first that it holds.
fn in_chunks(phases: Vec<Phase>, most: usize) -> Vec<Phase> {
    let mut merged = Vec::new();
    for chunk in phases.chunks(phases.len().div_ceil(most).max(1)) {
        let mut phase = chunk[0].clone();
        if let [_, .., last] = chunk {
            phase.last_step = last.last_step;
            phase.name += "…";
            phase
                .group
                .take_if(|own| Some(&*own) != last.group.as_ref());
        }
        merged.push(phase);
    }
    merged
}

fn capitalized(text: &str) -> String {
    crate::words::capitalized(text.trim()).replace('`', "")
}

fn round_name(looped: &Loop, round: &Round) -> String {
    match (&looped.variable, round.counter) {
        (Some(variable), Some(value)) if looped.rounds.iter().all(|any| any.counter.is_some()) => {
            format!("{} = {value}", variable.name)
        }
        _ => format!("round {}", grouped(round.number + 1)),
    }
}

impl Namer<'_> {
    fn is_barrier(&self, cut: &Cut) -> bool {
        matches!(self.program.at(cut.pc).op, Op::Barrier { .. })
    }

    fn ends_phase(&self, cut: &Cut) -> bool {
        self.is_barrier(cut) && self.phase_ends.binary_search(&cut.step).is_ok()
    }

    /// A name and a group. "up, reach `d`" gives "d = 4" in "up", and "scan, `d` back" gives "4 back".
    fn words(&self, cut: &Cut) -> Option<(String, Option<String>)> {
        let text = comment(self.program, cut.pc).filter(|text| !text.is_empty())?;
        let mut parts = text.splitn(3, '`');
        let before = parts.next()?;
        let (Some(variable), Some(after), Some(value)) = (parts.next(), parts.next(), &cut.quoted)
        else {
            return Some((capitalized(text.split([',', ':', ';']).next()?), None));
        };
        Some(match before.split_once(',') {
            Some((group, _)) if after.is_empty() => {
                (format!("{variable} = {value}"), Some(group.into()))
            }
            Some((group, rest)) => (
                format!("{}{value}{after}", rest.trim_start()),
                Some(group.into()),
            ),
            None => (
                capitalized(&format!("{before}{variable} {value}{after}")),
                None,
            ),
        })
    }

    /// The lines that do something in this code, other than in a loop's `head`: "22–23".
    fn lines(&self, code: std::ops::Range<Pc>, head: Option<Span>) -> Option<String> {
        let mut outer = Vec::new();
        let mut own = Vec::new();
        for pc in code {
            let instruction = self.program.at(pc);
            let is_in_head = head.is_some_and(|head| head.to(instruction.span) == head);
            match instruction.op {
                Op::Exit { explicit: false } => break,
                Op::Barrier { .. } | Op::Repeat { .. } => continue,
                _ if is_in_head || instruction.op.is_marker() => continue,
                _ => {}
            }
            let call = self.program.calls_of(pc).last();
            outer.push(call.map_or(instruction.line, |call| call.line));
            own.push(call.map(|_| instruction.line));
        }
        // All of it may lie in one function, whose own lines then say more than that of the call.
        let is_one_call = outer.iter().min() == outer.iter().max();
        let inner: Option<Vec<SourceLine>> = own.into_iter().collect();
        let lines = inner.filter(|_| is_one_call).unwrap_or(outer);
        let first = lines.iter().min()?;
        let last = lines.iter().filter(|line| line.file == first.file).max()?;
        Some(if first == last {
            format!("line {first}")
        } else {
            format!("{}–{last}", first.number)
        })
    }

    /// The phase from instruction `from` up to a cut, unless that cut ends none.
    fn up_to(&self, cut: &Cut, from: Pc, head: Option<Span>) -> Option<Phase> {
        if self.has_words && !self.ends_phase(cut) {
            return None;
        }
        let words = self.words(cut).filter(|_| self.has_words);
        let (name, group) = words.or_else(|| Some((self.lines(from..cut.place, head)?, None)))?;
        Some(Phase {
            last_step: cut.step,
            name,
            group,
        })
    }

    fn parts<'a>(&self, pieces: &'a [Piece], entry: Pc, steps: u64) -> Vec<PhasePart<'a>> {
        let plain = |last_step: u64, name: String| {
            PhasePart::One(Phase {
                last_step,
                name,
                group: None,
            })
        };
        let mut parts = Vec::new();
        let mut from = entry;
        for piece in pieces {
            match piece {
                Piece::Barrier(cut) => {
                    if let Some(phase) = self.up_to(cut, from, None) {
                        parts.push(PhasePart::One(phase));
                        from = cut.place;
                    }
                }
                Piece::Loop(looped) => {
                    let finest = self.between_barriers(looped);
                    if looped.rounds.is_empty() || self.has_words && finest.is_empty() {
                        continue;
                    }
                    let head = self.program.at(looped.opens).span;
                    let before = self.lines(from..looped.opens, Some(head));
                    if let Some(name) = before.filter(|_| !self.has_words) {
                        parts.push(plain(looped.rounds[0].after, name));
                    }
                    parts.push(PhasePart::Loop(looped, finest));
                    from = looped.closes;
                }
            }
        }
        let rest = self.lines(from..self.program.code.len() as Pc, None);
        parts.extend(rest.map(|name| plain(steps, name)));
        parts
    }

    /// A loop's phases at their finest. None if it has no barrier.
    fn between_barriers(&self, looped: &Loop) -> Vec<Phase> {
        let mut phases = Vec::new();
        if !looped.cuts.iter().any(|cut| self.is_barrier(cut)) {
            return phases;
        }
        let head = self.program.at(looped.opens).span;
        let mut rounds = Vec::new();
        let mut from = looped.opens;
        for cut in &looped.cuts {
            // An inner loop comes back to an earlier barrier.
            let start = if from < cut.place { from } else { looped.opens };
            if let Some(phase) = self.up_to(cut, start, Some(head)) {
                phases.push(phase);
                rounds.push(cut.round);
            }
            from = cut.place;
        }
        let is_one_a_round = rounds.windows(2).all(|pair| pair[0] != pair[1]);
        for (phase, number) in phases.iter_mut().zip(rounds) {
            let round = looped.rounds.iter().find(|round| round.number == number);
            let Some(round) = round.filter(|_| phase.group.is_none() && looped.count > 1) else {
                continue;
            };
            if is_one_a_round && !self.has_words {
                phase.name = round_name(looped, round);
                phase.group = Some(self.loop_name(looped));
            } else {
                phase.group = Some(round_name(looped, round));
            }
        }
        phases
    }

    fn loop_name(&self, looped: &Loop) -> String {
        format!("loop, line {}", self.program.at(looped.opens).line)
    }

    /// At most `most` phases for a loop.
    fn within(&self, looped: &Loop, finest: Vec<Phase>, most: usize) -> Vec<Phase> {
        let is_whole = looped.has_all_cuts() && !finest.is_empty();
        if is_whole && finest.len() <= most {
            return finest;
        }
        let first_group = finest.first().and_then(|first| first.group.clone());
        let shared =
            first_group.filter(|group| finest.iter().all(|any| any.group.as_ref() == Some(group)));
        let group = shared.unwrap_or_else(|| self.loop_name(looped));
        let size = looped.rounds.len().div_ceil(most);
        let chunks: Vec<&[Round]> = looped.rounds.chunks(size).collect();
        let mut phases = Vec::new();
        for (index, chunk) in chunks.iter().enumerate() {
            let next = chunks.get(index + 1).map(|next| next[0]);
            let rounds = next.map_or(looped.count, |next| next.number) - chunk[0].number;
            let more = if rounds > 1 { "…" } else { "" };
            phases.push(Phase {
                last_step: self.at_barrier(next.map_or(looped.last_step, |next| next.after)),
                name: round_name(looped, &chunk[0]) + more,
                group: Some(group.clone()),
            });
        }
        if let [only] = &mut phases[..] {
            only.name = group;
            only.group = None;
        }
        phases
    }

    /// The step of the barrier just before this one, so that Step by phase does not stop at both.
    fn at_barrier(&self, step: u64) -> u64 {
        let earlier = &self.phase_ends[..self.phase_ends.partition_point(|&end| end <= step)];
        match earlier.last() {
            Some(&end) if step - end <= STEPS_TO_REPEAT => end,
            _ => step,
        }
    }
}
