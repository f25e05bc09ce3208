//! Carries out one instruction of one warp.

use super::findings::{Fatal, Use, ValueMark};
use super::job::{Job, WarpId};
use super::row::LaneRow;
use super::vector::Vector;
use super::{Action, Entry, Fallback, FindingKind, Journal, Memory, NOWHERE, Tick, Warp};
use crate::ir::{Arith, Op, Operand, Program, Reg, Scalar, Special, lanes_of};
use crate::ir::{LANES, Pc};

/// A warp in its turn, at the instruction `pc` with the lanes of `mask`.
pub(super) struct Step<'a> {
    pub job: &'a Job,
    pub program: &'a Program,
    pub vectors: &'a [Option<Vector>],
    pub warp: &'a mut Warp,
    pub id: WarpId,
    pub pc: Pc,
    pub mask: u32,
    pub tick: u64,
    pub first_tick: u64,
    pub memory: &'a mut Memory,
    pub detail: &'a mut [u64; LANES],
    pub scratch: &'a mut [LaneRow; 2],
    pub fallback: &'a mut Option<Fallback>,
    pub journal: &'a mut Journal,
    /// Ends [`Machine::run`](super::Machine::run), and with that the turn, unless it `keeps_turn`.
    pub pauses: bool,
    pub keeps_turn: bool,
    /// With `pauses`, ends the whole run.
    pub stops_run: bool,
}

impl Step<'_> {
    /// Makes one move, and shows it to `watch`. The commonest instructions are here, and the rest
    /// are kept out of the way in [`Self::carry_out`]. Each arm has its own call of `watch`, which
    /// is then compiled for that arm's action.
    #[inline(always)]
    pub fn execute(&mut self, mut watch: impl FnMut(&Self, Tick)) {
        let Entry {
            pc, mask, until, ..
        } = self.warp.stack.top;
        self.pc = pc;
        self.mask = mask;
        if mask == 0 {
            let tick = self.resume();
            return watch(self, tick);
        }
        self.warp.last_mask = mask;
        self.warp.stack.top.pc = pc + 1;
        if let Some(vector) = &self.vectors[pc as usize] {
            if self.journal.marks.any() {
                self.mark_arithmetic();
            }
            vector.run(&mut self.warp.registers, mask, self.scratch);
            self.spread_scalar();
            return watch(self, self.paid(Action::Instruction, 0));
        }
        match self.program.at(pc).op {
            Op::Branch {
                condition,
                when,
                otherwise,
                join,
                ..
            } => {
                let (action, bits) = self.branch(condition, when, otherwise, join);
                return watch(self, self.paid(action, bits));
            }
            Op::LoopTest { condition, join } => {
                let (action, bits) = self.test_loop(condition, join);
                return watch(self, self.paid(action, bits));
            }
            Op::Repeat { target } => {
                self.warp.stack.top.pc = target;
                if self.warp.minds_trips {
                    self.end_trip();
                }
            }
            Op::Join if until == pc => {
                let tick = self.resume();
                return watch(self, tick);
            }
            Op::Join => return watch(self, self.free(Action::Nothing)),
            Op::EndSide { join } => {
                self.warp.stack.top.pc = join;
                return watch(self, self.free(Action::Nothing));
            }
            Op::Load { ty, dst, address } => {
                self.load(ty, dst, address);
                self.note_read(dst);
                self.spread_scalar();
            }
            Op::Store { ty, value, address } => self.store(ty, value, address),
            Op::Barrier { vote: None } => self.arrive_at_barrier(None),
            ref op => {
                let tick = self.carry_out(op);
                self.spread_scalar();
                return watch(self, tick);
            }
        }
        watch(self, self.paid(Action::Instruction, 0));
    }

    #[inline(never)]
    fn carry_out(&mut self, op: &Op) -> Tick {
        let program = self.program;
        let mask = self.mask;
        match *op {
            Op::Compute {
                op,
                ty,
                dst,
                ref args,
            } => self.compute(op, ty, dst, args),
            Op::Special { dst, which } => self.read_special(dst, which),
            Op::LoadWide {
                address,
                bytes,
                ref parts,
            } => {
                self.load_wide(address, bytes, parts);
                if let Some(&(.., dst)) = parts.first() {
                    self.note_read(dst);
                }
            }
            Op::StoreWide {
                address,
                bytes,
                ref parts,
            } => self.store_wide(address, bytes, parts),
            Op::LocalAddress { dst, region } => self.give_all(dst, self.local_address(region)),
            Op::Atomic {
                op,
                ty,
                dst,
                address,
                value,
                compare,
            } => {
                self.atomic(op, ty, dst, address, [value, compare]);
                self.note_read(dst);
            }
            Op::Fence => self.fence(),
            Op::ActiveMask { dst } => self.give_all(dst, mask.into()),
            Op::Vote { members, .. }
            | Op::Shuffle { members, .. }
            | Op::Match { members, .. }
            | Op::Reduce { members, .. }
            | Op::SyncWarp { members } => {
                let waiting = self.wait_for_members(members);
                return waiting.unwrap_or_else(|| self.make_collective_call(op));
            }
            Op::Barrier { vote } => self.arrive_at_barrier(vote),
            Op::Work { cycles } => return self.work(cycles),
            Op::Print { format, ref args } => self.print(format, args),
            Op::Assert {
                holds,
                is_stray_call,
            } => self.assert(holds, is_stray_call),
            Op::Switch {
                ty,
                value,
                ref cases,
                default,
                join,
                ..
            } => {
                let (action, bits) = self.switch(ty, value, cases, default, join);
                return self.paid(action, bits);
            }
            Op::Call { routine, join } => self.call(routine, join),
            Op::Leave { join, .. } => self.warp.stack.leave(mask, join),
            Op::Exit { explicit } => {
                self.excuse_from_barriers(explicit);
                self.warp.stack.leave(mask, NOWHERE);
                self.pauses = true;
                if self.warp.parked.lanes != 0 {
                    self.leave_parked_lanes();
                }
                self.keeps_turn = self.warp.is_ready();
                return self.paid(Action::Exit, 0);
            }
            Op::Scope { join, .. } => {
                self.open_scope(join);
                return self.free(Action::Nothing);
            }
            Op::Case if self.warp.stack.merge_at(self.pc) => {
                return Tick {
                    mask: self.warp.stack.top.mask,
                    bits: mask,
                    ..self.free(Action::Rejoin)
                };
            }
            Op::Case => return self.free(Action::Nothing),
            Op::Undefine { dst } => {
                self.warp.registers.fill(dst, mask, 0);
                self.mark_unset(dst);
                return self.free(Action::Nothing);
            }
            Op::UndefineRegion { region } => {
                let copy = self.warp.calls.copy_of(program, region);
                self.mark_unwritten(region, copy, mask);
                return self.free(Action::Nothing);
            }
            Op::Branch { .. }
            | Op::LoopTest { .. }
            | Op::Repeat { .. }
            | Op::EndSide { .. }
            | Op::Load { .. }
            | Op::Store { .. }
            | Op::Join => {
                unreachable!()
            }
        }
        self.paid(Action::Instruction, 0)
    }

    /// A scalar register holds what the first active lane wrote.
    #[inline(always)]
    fn spread_scalar(&mut self) {
        #[cold]
        fn spread(step: &mut Step) {
            let program = step.program;
            let results = program.at(step.pc).op.results();
            for dst in results.filter(|dst| program.scalar_registers.contains(dst)) {
                let bits = step.warp.registers.bits(Operand::Reg(dst), dst.bank);
                step.warp
                    .registers
                    .fill(dst, !0, bits[step.mask.trailing_zeros() as usize]);
            }
        }
        if !self.program.scalar_registers.is_empty() {
            spread(self);
        }
    }

    #[inline(always)]
    pub fn free(&self, action: Action) -> Tick {
        Tick {
            warp: self.id.warp,
            pc: self.pc,
            mask: self.mask,
            action,
            bits: 0,
            cycles: 0,
            busy_slots: 0,
        }
    }

    /// At the cost of an instruction.
    #[inline(always)]
    pub fn paid(&self, action: Action, bits: u32) -> Tick {
        let cycles = self.job.cost.of_instruction();
        Tick {
            bits,
            cycles,
            busy_slots: (cycles * self.mask.count_ones()).into(),
            ..self.free(action)
        }
    }

    #[inline(always)]
    pub fn thread(&self, lane: usize) -> u32 {
        self.warp.first_thread + lane as u32
    }

    fn give_all(&mut self, dst: Reg, bits: u64) {
        self.warp.registers.fill(dst, self.mask, bits);
        self.mark(dst, ValueMark::CLEAN);
    }

    fn compute(&mut self, op: Arith, ty: Scalar, dst: Reg, args: &[Operand; 3]) {
        let divides = matches!(op, Arith::Div | Arith::Rem) && !ty.is_float();
        let zeros = if divides {
            self.check_divisor(args[1])
        } else {
            0
        };
        if self.journal.marks.any() {
            self.mark_arithmetic();
        }
        self.spoil(dst, zeros);
        self.warp.registers.compute(op, ty, dst, args, self.mask);
    }

    fn read_special(&mut self, dst: Reg, which: Special) {
        let launch = &self.job.launches[self.id.launch as usize];
        let mask = self.mask;
        let first = self.warp.first_thread;
        let row = match which {
            Special::ThreadIdx(0) if launch.block.0[1] == 1 && launch.block.0[2] == 1 => {
                LaneRow::counting(first)
            }
            Special::ThreadIdx(axis) => {
                let mut row = LaneRow::ZERO;
                let mut at = launch.block.coordinates(first);
                for value in row.lanes_mut() {
                    *value = at[axis as usize];
                    at = launch.block.after(at);
                }
                row
            }
            Special::BlockIdx(axis) => {
                LaneRow::splat(launch.grid.coordinates(self.id.block)[axis as usize])
            }
            Special::BlockDim(axis) => LaneRow::splat(launch.block.0[axis as usize]),
            Special::GridDim(axis) => LaneRow::splat(launch.grid.0[axis as usize]),
            Special::WarpSize => LaneRow::splat(self.job.warp_size),
            Special::Clock => LaneRow::splat((self.tick - self.first_tick) as u32),
            Special::LaneId => LaneRow::counting(0),
        };
        self.warp.registers.rows_mut(dst)[0].blend(mask, row);
        self.mark(dst, ValueMark::CLEAN);
    }

    fn work(&mut self, cycles: Operand) -> Tick {
        self.consume(cycles, Use::Arithmetic);
        let wanted = self.warp.registers.words(cycles).lanes();
        let mut longest = 0;
        let mut busy_slots = 0;
        *self.detail = [0; LANES];
        for lane in lanes_of(self.mask) {
            let cycles = (wanted[lane] as i32).max(0) as u32;
            self.detail[lane] = cycles.into();
            longest = longest.max(cycles);
            busy_slots += u64::from(cycles);
        }
        let is_even = busy_slots == u64::from(longest) * u64::from(self.mask.count_ones());
        Tick {
            cycles: longest,
            busy_slots,
            ..self.free(if is_even {
                Action::Work
            } else {
                Action::UnevenWork
            })
        }
    }

    /// Gives the lanes that divide by zero.
    fn check_divisor(&mut self, divisor: Operand) -> u32 {
        let [low, high] = self.warp.registers.halves(divisor);
        let zeros = low.equal_to(0) & high.equal_to(0) & self.mask & !self.mark_of(divisor).lanes;
        if zeros != 0 {
            self.report(FindingKind::DivisionByZero, zeros, &|step| {
                let hint = "a GPU gives a meaningless number and no error: test the divisor first";
                (
                    format!("`{}` divides by zero in {}", step.code(), step.who(zeros)),
                    hint.into(),
                )
            });
        }
        zeros
    }

    fn assert(&mut self, holds: Operand, is_stray_call: bool) {
        let doubtful = self.consume(holds, Use::Branch);
        let failing = self.mask & !self.warp.registers.predicate(holds) & !doubtful;
        if failing != 0 {
            let fatal = if is_stray_call {
                Fatal::StrayCall
            } else {
                Fatal::Assertion
            };
            self.journal.fatal.get_or_insert(fatal);
            self.report(FindingKind::Assertion, failing, &|step| {
                let (problem, hint) = if is_stray_call {
                    (
                        "calls through a pointer that leads to no function,",
                        "point it at a function of this very type before calling it",
                    )
                } else {
                    (
                        "fails",
                        "go to this step and watch the variables of those lanes",
                    )
                };
                let message = format!("`{}` {problem} in {}", step.code(), step.who(failing));
                (message, hint.into())
            });
        }
    }
}
