//! The instructions that each warp issued, from the start of a run up to a limit.

use super::memory::Accesses;
use crate::analysis::{Analysis, Rule};
use crate::ir::{Op, Pc, Space, pointer};
use crate::machine::{Action, Job, Journal, Machine};
use std::rc::Rc;

/// One instruction of one warp.
#[derive(Clone, Copy)]
pub struct Issue {
    pub pc: Pc,
    pub mask: u32,
    /// How many routines the warp is in.
    pub calls: u16,
    /// Under the scenario's cost model, so perhaps none.
    pub cycles: u32,
    pub busy_slots: u64,
    pub splits: bool,
    pub is_barrier: bool,
    pub reads_global: bool,
}

#[derive(Clone)]
pub struct Block {
    pub launch: u32,
    pub warps: Vec<Vec<Issue>>,
}

pub struct Sample {
    pub job: Rc<Job>,
    pub blocks: Vec<Block>,
    pub accesses: Accesses,
    /// The run goes on after it.
    pub is_cut: bool,
}

impl Sample {
    /// Takes whole blocks while they fit into `limit` instructions, or else the start of the first.
    pub fn new(job: Rc<Job>, limit: u64) -> Self {
        let mut machine = Machine::new(job.on_stack());
        let mut journal = Journal::muted();
        let mut sample = Self {
            accesses: Accesses::new(&job),
            job,
            blocks: Vec::new(),
            is_cut: false,
        };
        // Markers take a tick and are no instruction, and a source can hold any number of them.
        let is_full =
            |machine: &Machine| machine.instructions >= limit || machine.ticks >= 8 * limit;
        loop {
            let mut warps = vec![Vec::new(); machine.warps.len()];
            while !is_full(&machine) {
                let Some(tick) = machine.tick(&mut journal) else {
                    break;
                };
                if !tick.action.is_instruction() {
                    continue;
                }
                let op = &sample.job.program.at(tick.pc).op;
                let addresses = &machine.lane_detail;
                let first_region = pointer::split(addresses[tick.mask.trailing_zeros() as usize]).0;
                sample
                    .accesses
                    .note(&sample.job, tick.pc, tick.mask, addresses);
                warps[tick.warp as usize].push(Issue {
                    pc: tick.pc,
                    mask: tick.mask,
                    calls: machine.calls_around(&tick),
                    cycles: tick.cycles,
                    busy_slots: tick.busy_slots,
                    splits: tick.action == Action::Split,
                    is_barrier: matches!(op, Op::Barrier { .. }),
                    reads_global: op.transfer().is_some_and(|access| access.reads)
                        && sample
                            .job
                            .region(first_region)
                            .is_some_and(|region| region.space == Space::Global),
                });
            }
            sample.is_cut = !machine.block_is_over();
            if !sample.is_cut || sample.blocks.is_empty() {
                sample.blocks.push(Block {
                    launch: machine.running.launch,
                    warps,
                });
            }
            if sample.is_cut || !machine.next_block() {
                return sample;
            }
        }
    }

    /// Repeats each launch's blocks until it has at least so many warps.
    pub fn fill(&mut self, warps: usize) {
        let launches = self.blocks.chunk_by(|a, b| a.launch == b.launch);
        let filled = launches.flat_map(|blocks| {
            blocks
                .iter()
                .cycle()
                .take(blocks.len().max(warps.div_ceil(blocks[0].warps.len())))
        });
        self.blocks = filled.cloned().collect();
    }

    pub fn warps(&self) -> impl Iterator<Item = &Vec<Issue>> {
        self.blocks.iter().flat_map(|block| &block.warps)
    }

    pub fn issues(&self) -> impl Iterator<Item = &Issue> {
        self.warps().flatten()
    }

    /// How many of its instructions are scalar, and how many there are.
    pub fn scalar_share(&self, analysis: &Analysis, rule: Rule) -> (u64, u64) {
        analysis.share(rule, self.issues().map(|issue| issue.pc))
    }
}
