//! Who wrote one cell of memory, from what, and who has read it since. A replay answers that when
//! it is asked, so that a recording need not keep it for every cell.

use super::Trace;
use super::footprint::covered;
use super::origin::{Origin, Recent};
use crate::ir::{Pc, lanes_of, pointer};
use crate::machine::{Job, Journal, Machine, Tick, WarpId};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const MOST_READERS: usize = 4;

/// An element of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CellId {
    pub region: usize,
    pub index: u32,
}

/// One thread's access to the cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visitor {
    pub warp: WarpId,
    pub lane: u32,
    pub tick: u64,
    pub pc: Pc,
}

impl Visitor {
    /// "thread (5, 7) of block (2, 1)"
    pub fn name(&self, job: &Job) -> String {
        let launch = &job.launches[self.warp.launch as usize];
        let thread = self.warp.warp * job.warp_size + self.lane;
        let mut name = format!("thread {}", launch.block.name_of(thread));
        if launch.grid.count() > 1 {
            name += &format!(" of block {}", launch.grid.name_of(self.warp.block));
        }
        name
    }
}

/// The lanes whose access covers the cell, in the tick that the machine has just made.
pub(super) fn visitors(machine: &Machine, tick: &Tick, cell: CellId) -> Vec<Visitor> {
    let mut visitors = Vec::new();
    let access = machine.job.program.at(tick.pc).op.transfer();
    let Some((access, declared)) = access.zip(machine.job.region(cell.region)) else {
        return visitors;
    };
    let size = declared.element.size();
    let bytes = machine.memory.bytes_of(cell.region);
    for lane in lanes_of(tick.mask) {
        let (region, offset) = pointer::split(machine.lane_detail[lane]);
        if region == cell.region && covered(offset, access.bytes, size, bytes).contains(&cell.index)
        {
            visitors.push(Visitor {
                warp: machine.running,
                lane: lane as u32,
                tick: machine.ticks - 1,
                pc: tick.pc,
            });
        }
    }
    visitors
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Past {
    /// The latest of `writes`, and what its value was made from.
    pub writer: Option<Visitor>,
    pub writes: u64,
    pub origin: Origin,
    /// The first of the `reads` since then.
    pub readers: Vec<Visitor>,
    pub reads: u64,
}

pub struct Inquiry {
    pub trace: Rc<Trace>,
    pub cell: CellId,
    machine: Machine,
    past: Past,
    recent: Recent,
    /// The latest write's place in `recent`, until its origin has been worked out.
    untraced: Option<usize>,
    /// As they were when the followed block began. No step comes before that.
    restart: Option<(Machine, Past)>,
    is_shared: bool,
    is_over: bool,
}

impl Inquiry {
    pub fn new(trace: Rc<Trace>, cell: CellId) -> Self {
        let region = trace.job().region(cell.region);
        let is_shared = region.is_some_and(|region| region.space.is_shared());
        let mut machine = if is_shared {
            trace.checkpoints.latest(|_| false).machine.clone()
        } else {
            Machine::new(trace.outcome.job.clone())
        };
        // The run may have been cut short.
        machine.step_limit = trace.outcome.instructions;
        let mut inquiry = Self {
            trace,
            cell,
            machine,
            past: Past::default(),
            recent: Recent::default(),
            untraced: None,
            restart: None,
            is_shared,
            is_over: false,
        };
        inquiry.start_block();
        inquiry
    }

    /// Replays at most `most` ticks, towards where the machine has made `ticks`. True once it is there.
    pub fn advance(&mut self, ticks: u64, most: u32) -> bool {
        if self.machine.ticks > ticks
            && let Some((machine, past)) = self.restart.clone()
        {
            self.machine = machine;
            self.past = past;
            self.recent = Recent::default();
            self.untraced = None;
            self.is_over = false;
        }
        let mut journal = Journal::muted();
        for _ in 0..most {
            if self.has_reached(ticks) {
                break;
            }
            match self.machine.tick(&mut journal) {
                Some(tick) if tick.action.is_instruction() => self.note(&tick),
                Some(_) => {}
                None => self.end_block(),
            }
        }
        if self.has_reached(ticks) {
            self.trace_origin();
        }
        self.has_reached(ticks)
    }

    /// Nothing until [`Self::advance`] has got there.
    pub fn past(&self, ticks: u64) -> Option<&Past> {
        self.has_reached(ticks).then_some(&self.past)
    }

    fn has_reached(&self, ticks: u64) -> bool {
        let is_there = self.machine.ticks == ticks && self.restart.is_some();
        is_there || self.is_over && self.machine.ticks <= ticks
    }

    fn start_block(&mut self) {
        let here = self.machine.running;
        let followed = self.trace.followed;
        if (here.launch, here.block) == (followed.launch, followed.block) {
            self.restart = Some((self.machine.clone(), self.past.clone()));
        }
    }

    fn end_block(&mut self) {
        self.trace_origin();
        self.recent.clear();
        self.is_over = self.is_shared || !self.machine.next_block();
        if !self.is_over {
            self.start_block();
        }
    }

    fn note(&mut self, tick: &Tick) {
        if self.recent.is_full() {
            self.trace_origin();
            self.recent.forget_older_half();
        }
        let machine = &self.machine;
        let place = self.recent.push(machine, tick);
        let Some(access) = machine.job.program.at(tick.pc).op.transfer() else {
            return;
        };
        for visitor in visitors(machine, tick, self.cell) {
            let past = &mut self.past;
            if access.writes {
                past.writer = Some(visitor);
                past.writes += 1;
                past.readers.clear();
                past.reads = 0;
                self.untraced = Some(place);
            } else {
                past.reads += 1;
                if past.readers.len() < MOST_READERS {
                    past.readers.push(visitor);
                }
            }
        }
    }

    fn trace_origin(&mut self) {
        if let Some(place) = self.untraced.take()
            && let Some(writer) = self.past.writer
        {
            self.past.origin =
                self.recent
                    .origin(&self.machine, place, writer.lane as usize, self.cell);
        }
    }
}
