//! A machine, with a count of what the followed warp has done so far.

use super::Event;
use crate::diagnostic::Span;
use crate::ir::{LANES, Op, Pc, Program, Space, pointer};
use crate::machine::{Journal, Machine, Tick};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// A step of a warp, in terms that survive a change in the compiler: so many steps into the
/// `nth` execution of the statement at these bytes of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub span: [u32; 2],
    pub nth: u64,
    pub steps: u64,
}

/// One access of the followed warp to global or shared memory.
#[derive(Clone, Debug)]
pub struct WarpAccess {
    pub pc: Pc,
    pub mask: u32,
    pub addresses: [u64; LANES],
    /// How many steps had been made with it.
    pub step: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Cursor {
    pub machine: Machine,
    warp: u32,
    pub steps: u64,
    pub events: u64,
    /// The followed warp's latest event.
    pub last: Option<Event>,
    pub access: Option<WarpAccess>,
    executions: Vec<u64>,
    /// For each instruction, whether it ends a trip through a loop that no other loop holds.
    ends_round: Rc<[bool]>,
    /// The statement that began last, and how many steps came before it.
    statement: Option<(u32, u64)>,
}

/// One tick, and what it meant for the followed warp.
pub(super) struct Advance {
    pub tick: Tick,
    pub event: Option<Event>,
    pub began_statement: bool,
}

impl Cursor {
    /// `machine` stands at the start of the warp's block.
    pub fn new(machine: Machine, warp: u32) -> Self {
        let executions = vec![0; machine.job.program.statements.len()];
        let ends_round = outermost_repeats(&machine.job.program);
        Self {
            machine,
            warp,
            ends_round,
            steps: 0,
            events: 0,
            last: None,
            access: None,
            executions,
            statement: None,
        }
    }

    /// Nothing at the end of the block.
    #[inline]
    pub fn advance(&mut self, journal: &mut Journal) -> Option<Advance> {
        let tick = self.machine.tick(journal)?;
        if tick.warp != self.warp {
            return Some(Advance {
                tick,
                event: None,
                began_statement: false,
            });
        }

        let began = if tick.action.is_instruction() {
            self.machine.job.program.at(tick.pc).begins
        } else {
            None
        };
        if let Some(statement) = began {
            self.executions[statement as usize] += 1;
            self.statement = Some((statement, self.steps));
        }
        let event = Event::of(
            &tick,
            began.is_some(),
            tick.action.is_instruction() && self.ends_round[tick.pc as usize],
            self.machine.calls_around(&tick),
        );
        if let Some(event) = event {
            self.steps += event.steps();
            self.events += 1;
            self.last = Some(event);
        }
        if tick.action.is_instruction() {
            self.note_access(&tick);
        }
        Some(Advance {
            tick,
            event,
            began_statement: began.is_some(),
        })
    }

    #[inline]
    fn note_access(&mut self, tick: &Tick) {
        let job = &self.machine.job;
        if job.program.at(tick.pc).op.transfer().is_none() {
            return;
        }
        let addresses = &self.machine.lane_detail;
        let first = addresses.get(tick.mask.trailing_zeros() as usize);
        let region = first.and_then(|&address| job.region(pointer::split(address).0));
        if region.is_some_and(|region| region.space == Space::Global || region.space.is_shared()) {
            self.access = Some(WarpAccess {
                pc: tick.pc,
                mask: tick.mask,
                addresses: *addresses,
                step: self.steps,
            });
        }
    }

    /// The latest statement's span, how often it has begun, and the steps before that.
    pub fn statement(&self) -> Option<(Span, u64, u64)> {
        let (statement, before) = self.statement?;
        Some((
            self.machine.job.program.statements[statement as usize],
            self.executions[statement as usize],
            before,
        ))
    }

    pub fn is_at_barrier(&self) -> bool {
        self.machine.warps[self.warp as usize].is_at_barrier()
    }

    pub fn bookmark(&self, step: u64) -> Option<Bookmark> {
        self.statement().map(|(span, nth, before)| Bookmark {
            span: [span.start, span.end],
            nth,
            steps: step - before,
        })
    }

    pub fn clone_bytes(&self) -> usize {
        self.machine.clone_bytes() + size_of_val(&*self.executions)
    }
}

fn outermost_repeats(program: &Program) -> Rc<[bool]> {
    let mut flags = vec![false; program.code.len()];
    let mut loop_start = usize::MAX;
    for (pc, instruction) in program.code.iter().enumerate().rev() {
        if let Op::Repeat { target } = instruction.op
            && pc < loop_start
            && program.routine_at(pc as Pc).is_none()
        {
            flags[pc] = true;
            loop_start = target as usize;
        }
    }
    flags.into()
}
