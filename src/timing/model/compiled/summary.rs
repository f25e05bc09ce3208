//! What a loop changes, what can be moved out of it, and how many of its rounds are made one.

use super::graph::{Kind, NodeId};
use super::loops::Round;
use super::memory::{Access, Cell, Root};
use super::walk::{Halt, State, Walk};
use crate::ir::{Arith, Pc};
use crate::timing::model::Direction;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// For a body of up to so many operations, so many rounds are made one.
const ROUNDS_AT_ONCE: [(usize, u32); 3] = [(12, 16), (30, 8), (60, 4)];
const MOST_ROUNDS_AT_ONCE: u16 = 32;

/// How an access to an address that a loop does not change gets out of that loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Hoisted,
    /// A load of what the round before has stored.
    Carried,
    /// A store of which only the last matters.
    Sunk,
}

#[derive(Default)]
pub struct Summary {
    written: Vec<Root>,
    has_fence: bool,
    pub motions: FxHashMap<Pc, Motion>,
    /// The registers that each round adds the same to, and that amount if it is a constant.
    pub steps: FxHashMap<usize, Option<u64>>,
    /// How many rounds are made one, besides the first.
    pub more_rounds: u32,
}

impl Walk<'_> {
    /// The first try takes all that is known of memory to stay true, and the second only what does.
    pub fn summarize(
        &mut self,
        start: Pc,
        join: Pc,
        state: &State,
        asked: Option<u16>,
    ) -> Result<Rc<Summary>, Halt> {
        let mut summary = Rc::new(Summary::default());
        for is_last in [false, true] {
            let bookmark = self.bookmark();
            let round = self.roll(start, join, state.clone(), summary.clone())?;
            let mut next = Summary {
                written: summary.written.clone(),
                has_fence: summary.has_fence || self.fences > bookmark.fences,
                ..Summary::default()
            };
            for &store in &self.stores[bookmark.stores..] {
                let root = self.graph.nodes[store].access().map(|it| it.extent.root);
                let new = root.filter(|root| !next.written.contains(root));
                next.written.extend(new);
            }
            if is_last && let Some(end) = &round.end {
                self.find_motions(&mut next, &round, end);
                self.find_steps(&mut next, &round, end);
                next.more_rounds = self.rounds_at_once(&next, &round, asked) - 1;
            }
            self.go_back(bookmark);
            summary = Rc::new(next);
        }
        self.summaries.insert(start, summary.clone());
        Ok(summary)
    }

    fn find_motions(&mut self, summary: &mut Summary, round: &Round, end: &State) {
        let graph = &self.graph;
        let nodes = graph.nodes[round.open.node..].iter();
        let accesses: Vec<(Pc, &Access)> =
            nodes.filter_map(|it| Some((it.pc, it.access()?))).collect();
        let mut verdicts: FxHashMap<Pc, Option<Motion>> = FxHashMap::default();
        let mut steps = 0;
        for (index, &(pc, access)) in accesses.iter().enumerate() {
            let extent = access.extent;
            let is_fixed = (extent.address.node).is_none_or(|it| graph.is_before(it, round.open));
            let is_safe = !(access.is_volatile || summary.has_fence && extent.is_open_to_others());
            let is_kept = || {
                end.cells
                    .iter()
                    .any(|it| it.extent.address == extent.address)
            };
            let mut motion = None;
            if is_fixed && is_safe && is_kept() {
                steps += accesses.len() / 8;
                motion = motion_of(index, &accesses);
            }
            // An inner loop may have made several copies of it, which must agree.
            let verdict = verdicts.entry(pc).or_insert(motion);
            verdict.take_if(|&mut earlier| Some(earlier) != motion);
        }
        for (pc, verdict) in verdicts {
            summary.motions.extend(verdict.map(|motion| (pc, motion)));
        }
        self.spend(steps);
    }

    fn find_steps(&self, summary: &mut Summary, round: &Round, end: &State) {
        for &(slot, id) in &round.carried {
            let last = end.registers[slot];
            let Some(node) = last.node else { continue };
            let is_fixed = |&arg: &NodeId| arg == id || self.graph.is_before(arg, round.open);
            let last_node = &self.graph.nodes[node];
            if node == id {
                summary.steps.insert(slot, Some(last.offset));
            } else if let Some((Arith::Add | Arith::Sub | Arith::Index, ty, _)) =
                last_node.arithmetic()
                && !ty.is_float()
                && last_node.args.iter().filter(|&&arg| arg == id).count() == 1
                && last_node.args.iter().all(is_fixed)
            {
                summary.steps.insert(slot, None);
            }
        }
    }

    /// Only an innermost loop is unrolled, if it counts in fixed steps and has no other way out.
    fn rounds_at_once(&self, summary: &Summary, round: &Round, asked: Option<u16>) -> u32 {
        let nodes = &self.graph.nodes;
        let asked = asked.filter(|&rounds| rounds != u16::MAX);
        let jumps = &nodes[round.open.node].args;
        let ([test, _], true) = (&jumps[..], asked.is_some() || self.is_innermost(round)) else {
            return 1;
        };
        let Some(comparison) = nodes[*test].args.first().map(|&it| &nodes[it]) else {
            return 1;
        };
        let is_fixed = |&&id: &&NodeId| {
            let is_hoisted = summary.motions.get(&nodes[id].pc) == Some(&Motion::Hoisted);
            is_hoisted || self.graph.is_before(id, round.open)
        };
        // Follows the one thing that changes back to where it comes from.
        let mut node = comparison;
        while let Kind::Pure(_) = node.kind {
            let mut changing = node.args.iter().filter(|id| !is_fixed(id));
            let (Some(&only), None) = (changing.next(), changing.next()) else {
                return 1;
            };
            let has_step = |slot| matches!(summary.steps.get(slot), Some(Some(1..)));
            if round
                .carried
                .iter()
                .any(|(slot, id)| *id == only && has_step(slot))
            {
                let (size, _) = self.size_since(round.open.node);
                let usual = ROUNDS_AT_ONCE.iter().find(|it| size <= it.0);
                let asked = asked.map(|rounds| rounds.clamp(1, MOST_ROUNDS_AT_ONCE).into());
                return asked.or(usual.map(|it| it.1)).unwrap_or(1);
            }
            node = &nodes[only];
        }
        1
    }

    fn is_innermost(&self, round: &Round) -> bool {
        let inner = &self.graph.nodes[round.open.node + 1..];
        !inner.iter().any(|node| matches!(node.kind, Kind::Loop))
    }
}

/// Of one of a loop's accesses, whose address is the same in every round.
fn motion_of(index: usize, accesses: &[(Pc, &Access)]) -> Option<Motion> {
    let own = accesses[index].1;
    let mut is_stored = false;
    for (position, &(_, other)) in accesses.iter().enumerate() {
        if !other.extent.may_overlap(&own.extent) {
            continue;
        }
        let writes = other.direction != Direction::Load;
        is_stored |= writes;
        let is_in_the_way = match own.direction {
            Direction::Load => writes && position < index,
            Direction::Store => other.extent != own.extent || other.direction == Direction::Atomic,
            Direction::Atomic => true,
        };
        if is_in_the_way {
            return None;
        }
    }
    Some(match own.direction {
        Direction::Load if is_stored => Motion::Carried,
        Direction::Load => Motion::Hoisted,
        _ => Motion::Sunk,
    })
}

impl Summary {
    pub fn rounds(&self) -> u64 {
        u64::from(self.more_rounds) + 1
    }

    pub fn may_change(&self, cell: &Cell) -> bool {
        let extent = cell.extent;
        let is_written = self.written.iter().any(|root| root.may_meet(extent.root));
        is_written && !extent.is_read_only || self.has_fence && extent.is_open_to_others()
    }
}
