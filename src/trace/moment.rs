//! The whole machine just after one step, found by replaying from a checkpoint.

use super::cursor::{Cursor, WarpAccess};
use super::{Bookmark, Clock, Event, Letter, Tally, Trace};
use crate::ir::{
    Home, LANES, Op, Operand, Pc, Scalar, Variable, has_lane, lanes_of, lanes_where, pointer,
};
use crate::machine::{Action, Journal, Memory, Warp};
use std::rc::Rc;

#[derive(Debug)]
pub struct Moment {
    pub trace: Rc<Trace>,
    /// 0 is before the first step.
    pub step: u64,
    pub event: Option<Event>,
    pub tally: Tally,
    cursor: Cursor,
}

/// A replay that is under way.
pub struct Seek {
    trace: Rc<Trace>,
    step: u64,
    cursor: Cursor,
}

/// One lane's access to memory in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub lane: usize,
    pub address: u64,
    pub bytes: u32,
    pub reads: bool,
    pub writes: bool,
}

impl Trace {
    /// Starts from `near` if that is on the way, so that stepping forwards replays nothing twice.
    pub fn seek(self: &Rc<Self>, step: u64, near: Option<&Moment>) -> Seek {
        let step = step.min(self.end.steps);
        let checkpoint = self.checkpoints.latest(|cursor| cursor.steps < step);
        let on_the_way = |near: &&Moment| {
            Rc::ptr_eq(&near.trace, self)
                && near.step <= step
                && near.cursor.machine.ticks > checkpoint.machine.ticks
        };
        Seek {
            trace: self.clone(),
            step,
            cursor: near
                .filter(on_the_way)
                .map_or(checkpoint, |near| &near.cursor)
                .clone(),
        }
    }
}

impl Seek {
    /// Replays for at most `ticks` ticks. True once it has arrived.
    pub fn advance(&mut self, ticks: u32) -> bool {
        let mut journal = Journal::muted();
        // A step to a barrier takes the whole block there.
        let has_arrived = |cursor: &Cursor, step| {
            cursor.steps >= step && (!cursor.is_at_barrier() || cursor.machine.is_gathered())
        };
        for _ in 0..ticks {
            if has_arrived(&self.cursor, self.step) || self.cursor.advance(&mut journal).is_none() {
                return true;
            }
        }
        false
    }

    /// Replays whatever is left.
    pub fn finish(mut self) -> Moment {
        while !self.advance(u32::MAX) {}
        let (tally, event) = self.trace.reader().after(Clock::Steps, self.step);
        Moment {
            trace: self.trace,
            step: self.step,
            event,
            tally,
            cursor: self.cursor,
        }
    }
}

impl Moment {
    pub fn is_last(&self) -> bool {
        self.step == self.trace.end.steps
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        self.cursor.bookmark(self.step)
    }

    pub fn warp(&self) -> &Warp {
        &self.cursor.machine.warps[self.trace.followed.warp as usize]
    }

    /// All of the followed block's.
    pub fn warps(&self) -> &[Warp] {
        &self.cursor.machine.warps
    }

    /// Whether its lanes are scheduled apart, so that the stack is not the whole story.
    pub fn is_independent(&self) -> bool {
        self.cursor.machine.is_independent()
    }

    /// The followed warp has run to its end, and was not just stopped there.
    pub fn is_finished(&self) -> bool {
        self.is_last() && self.step > 0 && self.trace.end.live == 0
    }

    /// What the step's instruction did in each lane: see `Machine::lane_detail`.
    pub fn lane_detail(&self) -> &[u64; LANES] {
        &self.cursor.machine.lane_detail
    }

    /// This step's, or else the last before it.
    pub fn latest_access(&self) -> Option<&WarpAccess> {
        self.cursor.access.as_ref()
    }

    /// Which of its event's steps this is, counting from 1.
    pub fn part(&self) -> u64 {
        self.event
            .map_or(0, |event| event.steps() - (self.cursor.steps - self.step))
    }

    /// The lanes that are running, and the instruction that they stand at. After a split, these are
    /// the lanes that go first.
    pub fn running(&self) -> (u32, Pc) {
        let top = self.warp().stack.top;
        match self.event {
            None
            | Some(Event {
                action: Action::Split,
                ..
            }) => (top.mask, top.pc),
            Some(Event {
                action: Action::Rejoin | Action::Release,
                mask,
                ..
            }) => (mask, top.pc),
            Some(Event {
                action: Action::UnevenWork,
                mask,
                pc,
                ..
            }) => (
                lanes_where(mask, |lane| self.lane_detail()[lane] >= self.part()),
                pc,
            ),
            Some(event) => (event.mask, event.pc),
        }
    }

    /// The lanes that were in the kernel when this step began.
    pub fn live(&self) -> u32 {
        self.tally.live | self.event.map_or(0, |event| event.mask)
    }

    pub fn letter(&self) -> Option<Letter> {
        if self.step == 0 {
            return None;
        }
        let (mask, pc) = self.running();
        self.trace.letter(pc, mask, self.live())
    }

    /// The last step shows memory as the run left it, so that results can be read there.
    pub fn memory_of(&self, region: usize) -> &Memory {
        match self.trace.job().region(region) {
            _ if !self.is_last() => &self.cursor.machine.memory,
            Some(region) if region.space.is_shared() => &self.trace.block_memory,
            _ => &self.trace.outcome.memory,
        }
    }

    /// How many ticks the machine has made. At the last step, all of them.
    pub fn ticks(&self) -> u64 {
        if self.is_last() {
            u64::MAX
        } else {
            self.cursor.machine.ticks
        }
    }

    pub fn printed(&self) -> &str {
        self.trace.outcome.journal.printed_after(self.ticks())
    }

    pub fn op(&self) -> Option<&Op> {
        let executed = self.event.filter(|event| event.action.is_instruction());
        executed.map(|event| &self.trace.job().program.at(event.pc).op)
    }

    pub fn touches(&self) -> Vec<Touch> {
        let Some(access) = self.op().and_then(Op::transfer) else {
            return Vec::new();
        };
        let touch = |lane: usize| Touch {
            lane,
            address: self.lane_detail()[lane],
            bytes: access.bytes,
            reads: access.reads,
            writes: access.writes,
        };
        lanes_of(self.running().0).map(touch).collect()
    }

    /// Where a lane stands, unless it has left the kernel.
    pub fn lane_position(&self, lane: usize) -> Option<Pc> {
        let waiting = self
            .warp()
            .entries()
            .find(|entry| has_lane(entry.mask, lane))
            .map(|entry| entry.pc);
        waiting.or(self
            .event
            .filter(|event| has_lane(event.mask, lane))
            .map(|event| event.pc))
    }

    /// For each lane, the innermost variable of that name that it has, and its register bits.
    pub fn values(&self, name: &str) -> [Option<(&Variable, u64)>; LANES] {
        let named: Vec<&Variable> = self
            .trace
            .job()
            .program
            .variables
            .iter()
            .filter(|variable| variable.name == name)
            .collect();
        std::array::from_fn(|lane| {
            let pc = self.lane_position(lane)?;
            let variable = *named
                .iter()
                .rfind(|variable| variable.scope.contains(&pc))?;
            Some((variable, self.value(variable.home, variable.ty, lane)?))
        })
    }

    fn value(&self, home: Home, ty: Scalar, lane: usize) -> Option<u64> {
        let warp = self.warp();
        let program = &self.trace.job().program;
        match home {
            Home::Operand(Operand::Reg(reg)) => Some(warp.register_in_lane(program, reg, lane)),
            Home::Operand(constant) => Some(warp.registers.bits(constant, ty.bank())[lane]),
            Home::Memory(address) => {
                let address = warp.address_in_lane(program, address, lane);
                let thread = warp.first_thread + lane as u32;
                self.cursor.machine.memory.load(address, ty, thread).ok()
            }
        }
    }
}

impl Touch {
    /// The indices of the elements that it covers, if it falls in this region.
    pub fn elements(
        &self,
        region: usize,
        element: Scalar,
    ) -> Option<std::ops::RangeInclusive<i64>> {
        let (touched, offset) = pointer::split(self.address);
        let size = i64::from(element.size());
        (touched == region).then(|| {
            offset.div_euclid(size)..=(offset + i64::from(self.bytes) - 1).div_euclid(size)
        })
    }
}
