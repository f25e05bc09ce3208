//! Carries out one instruction of one warp.

use super::*;
use crate::ir::{Arith, Operand, Reg, Scalar, Special, lanes_of};

/// A warp, about to run the instruction at `pc` with the lanes of `mask`.
pub(super) struct Step<'a> {
    pub job: &'a Job,
    pub warp: &'a mut Warp,
    pub id: WarpId,
    pub pc: Pc,
    pub mask: u32,
    pub tick: u64,
    pub memory: &'a mut Memory,
    pub detail: &'a mut [u64; LANES],
    pub journal: &'a mut Journal,
}

pub(super) struct Executed {
    pub tick: Tick,
    pub ends_turn: bool,
}

impl Step<'_> {
    #[inline]
    pub fn execute(mut self) -> Executed {
        if self.mask == 0 {
            return Executed { tick: self.resume(), ends_turn: false };
        }
        let (job, mask) = (self.job, self.mask);
        self.warp.last_mask = mask;
        self.warp.stack.top.pc += 1;
        let mut tick = self.costing(u32::from(job.cost == Cost::Instructions), Action::Instruction);
        let mut ends_turn = false;
        match &job.program.at(self.pc).op {
            Op::Compute { op, ty, dst, args } => {
                if matches!(op, Arith::Div | Arith::Rem) && !ty.is_float() {
                    self.check_divisor(args[1], *ty);
                }
                self.warp.registers.compute(*op, *ty, *dst, args, mask);
            }
            Op::Special { dst, which } => self.read_special(*dst, *which),
            Op::Load { ty, dst, address } => self.load(*ty, *dst, *address),
            Op::Store { ty, value, address } => self.store(*ty, *value, *address),
            Op::Atomic { op, ty, dst, address, value, compare } => {
                self.atomic(*op, *ty, *dst, *address, [*value, *compare]);
            }
            // Every write is visible at once, so a fence has nothing to wait for.
            Op::Fence => {}
            Op::ActiveMask { dst } => self.warp.registers.set_bits(*dst, mask, &[mask.into(); LANES]),
            Op::Vote { kind, dst, members, predicate } => {
                (tick.action, tick.bits) = (Action::Vote, self.vote(*kind, *dst, *members, *predicate));
            }
            Op::Shuffle { mode, ty, dst, members, value, lane, width } => {
                self.shuffle(*mode, *ty, *dst, *members, [*value, *lane, *width]);
            }
            Op::Match { all, ty, dst, members, value } => {
                self.find_matches(*all, *ty, *dst, *members, *value)
            }
            Op::Reduce { op, ty, dst, members, value } => self.reduce(*op, *ty, *dst, *members, *value),
            Op::SyncWarp { members } => _ = self.members(*members),
            Op::Barrier { .. } => {
                self.arrive_at_barrier();
                ends_turn = true;
            }
            Op::Work { cycles } => tick = self.work(*cycles),
            Op::Print { format, args } => self.print(*format, args),
            Op::Assert { holds } => self.assert(*holds),
            Op::Branch { condition, when, otherwise, join, .. } => {
                (tick.action, tick.bits) = self.branch(*condition, *when, *otherwise, *join);
            }
            Op::LoopTest { condition, join } => (tick.action, tick.bits) = self.test_loop(*condition, *join),
            Op::Repeat { target } => self.warp.stack.top.pc = *target,
            Op::Switch { ty, value, cases, default, join } => {
                (tick.action, tick.bits) = self.switch(*ty, *value, cases, *default, *join);
            }
            Op::Leave { join, .. } => self.warp.stack.leave(mask, *join),
            Op::Exit { explicit } => {
                self.excuse_from_barriers(*explicit);
                self.warp.stack.leave(mask, NOWHERE);
                (tick.action, ends_turn) = (Action::Exit, self.warp.stack.live() == 0);
            }
            marker @ (Op::Scope { .. } | Op::EndSide { .. } | Op::Case | Op::Join | Op::Undefine { .. }) => {
                tick = self.pass_marker(marker);
            }
        }
        if !job.program.scalar_registers.is_empty() {
            self.spread_scalar();
        }
        Executed { tick, ends_turn }
    }

    /// A scalar register holds what the first active lane wrote.
    #[cold]
    fn spread_scalar(&mut self) {
        let program = &self.job.program;
        let written = program.at(self.pc).op.clone().destination().copied();
        if let Some(dst) = written.filter(|dst| program.scalar_registers.contains(dst)) {
            let bits = self.warp.registers.bits(Operand::Reg(dst), dst.bank);
            self.warp.registers.set_bits(dst, !0, &[bits[self.mask.trailing_zeros() as usize]; LANES]);
        }
    }

    pub fn costing(&self, cycles: u32, action: Action) -> Tick {
        let busy_slots = u64::from(cycles) * u64::from(self.mask.count_ones());
        Tick { warp: self.id.warp, pc: self.pc, mask: self.mask, action, bits: 0, cycles, busy_slots }
    }

    pub fn thread(&self, lane: usize) -> u32 {
        self.warp.first_thread + lane as u32
    }

    /// Names lanes, with their warp and block where the run has more than one.
    pub fn who(&self, lanes: u32) -> String {
        let mut who = words::lanes(lanes);
        if self.job.warps_per_block(self.id.launch) > 1 {
            who += &format!(" of warp {}", self.id.warp);
        }
        if self.job.launches[self.id.launch as usize].grid.count() > 1 {
            who += &format!(" in block {}", self.id.block);
        }
        who
    }

    /// Records a fault of `lanes` at this instruction. `describe` gives its message and its hint.
    #[cold]
    pub fn report(
        &mut self,
        kind: FindingKind,
        lanes: u32,
        describe: impl FnOnce(&Step) -> (String, String),
    ) {
        let instruction = self.job.program.at(self.pc);
        let mut journal = std::mem::take(self.journal);
        journal.report(kind, instruction.span, lanes, || {
            let (message, hint) = describe(self);
            let callers = self.job.program.calls_of(self.pc).map(|call| call.line);
            let mut lines: Vec<u32> = std::iter::once(instruction.line).chain(callers).collect();
            lines.dedup();
            let count = if kind == FindingKind::StepLimit { 1 } else { lanes.count_ones().into() };
            Finding {
                kind,
                span: instruction.span,
                lines,
                warp: self.id,
                lanes,
                tick: self.tick,
                count,
                message,
                may_be_valid: hint.contains("valid on a current GPU"),
                hint,
            }
        });
        *self.journal = journal;
    }

    fn read_special(&mut self, dst: Reg, which: Special) {
        let launch = &self.job.launches[self.id.launch as usize];
        let same = |value: u32| [u64::from(value); LANES];
        let values = match which {
            Special::ThreadIdx(0) if launch.block.0[1..] == [1, 1] => {
                std::array::from_fn(|lane| self.thread(lane).into())
            }
            Special::ThreadIdx(axis) => {
                std::array::from_fn(|lane| launch.block.coordinates(self.thread(lane))[axis as usize].into())
            }
            Special::BlockIdx(axis) => same(launch.grid.coordinates(self.id.block)[axis as usize]),
            Special::BlockDim(axis) => same(launch.block.0[axis as usize]),
            Special::GridDim(axis) => same(launch.grid.0[axis as usize]),
            Special::WarpSize => same(self.job.warp_size),
            Special::LaneId => std::array::from_fn(|lane| lane as u64),
        };
        self.warp.registers.set_bits(dst, self.mask, &values);
    }

    fn work(&mut self, cycles: Operand) -> Tick {
        let wanted = self.warp.registers.words(cycles);
        let (mut longest, mut busy_slots) = (0, 0);
        *self.detail = [0; LANES];
        for lane in lanes_of(self.mask) {
            let cycles = (wanted[lane] as i32).max(0) as u32;
            self.detail[lane] = cycles.into();
            longest = longest.max(cycles);
            busy_slots += u64::from(cycles);
        }
        let even = self.costing(longest, Action::Work);
        if even.busy_slots == busy_slots {
            even
        } else {
            Tick { action: Action::UnevenWork, busy_slots, ..even }
        }
    }

    fn check_divisor(&mut self, divisor: Operand, ty: Scalar) {
        if matches!(divisor, Operand::Const(index) if self.job.program.constants[index as usize] != 0) {
            return;
        }
        let values = self.warp.registers.bits(divisor, ty.bank());
        let zeros =
            lanes_of(self.mask).filter(|&lane| values[lane] == 0).fold(0, |mask, lane| mask | 1 << lane);
        if zeros != 0 {
            self.report(FindingKind::DivisionByZero, zeros, |step| {
                let code = step.job.program.excerpt(step.pc);
                let hint = "a GPU gives a meaningless number and no error: test the divisor first";
                (format!("`{code}` divides by zero in {}", step.who(zeros)), hint.into())
            });
        }
    }

    fn assert(&mut self, holds: Operand) {
        let failing = self.mask & !self.warp.registers.predicate(holds);
        if failing != 0 {
            self.report(FindingKind::Assertion, failing, |step| {
                let code = step.job.program.excerpt(step.pc);
                let hint = "go to this step and watch the variables of those lanes";
                (format!("`{code}` fails in {}", step.who(failing)), hint.into())
            });
        }
    }
}
