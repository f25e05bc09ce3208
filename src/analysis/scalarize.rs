//! Which values are the same in every lane. All start as scalar, and each round marks as vector
//! what the round before has reached.

use super::cells::Cells;
use super::locals::{Locals, local_region};
use super::waiting::Waiting;
use super::{Budget, Ssa, ValueId};
use crate::diagnostic::Result;
use crate::ir::{Holder, Op, Operand, Pc, Shuffle, Special};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Rule {
    /// Scalars only where all lanes run together.
    Convergent,
    /// Scalars wherever they are dead in every lane that is elsewhere.
    #[default]
    Lifetime,
}

impl Rule {
    pub const ALL: [Rule; 2] = [Rule::Convergent, Rule::Lifetime];

    pub fn name(self) -> &'static str {
        match self {
            Self::Convergent => "convergent",
            Self::Lifetime => "lifetime",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// It is a thread's own number.
    Thread,
    Atomic,
    /// It is in memory whose cells are not followed.
    Memory,
    /// An instruction that each lane must run for itself, whatever its operands.
    EveryLane,
    /// It is in a routine, or passes to or from one.
    Recursion,
    /// It reads this vector value.
    Input(ValueId),
    /// This branch may have left lanes elsewhere.
    Divergent(Pc),
    /// The lanes that this branch parted come back with different values.
    Merge(Pc),
    /// Lanes that this branch left waiting still need their own, while a loop computes it again.
    Outlives(Pc),
}

/// Why something is vector, and in which round that was found. Rounds count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VectorMark {
    pub round: u32,
    pub cause: Cause,
}

/// Whatever has no mark is scalar.
pub struct Scalars {
    pub rule: Rule,
    pub values: Vec<Option<VectorMark>>,
    pub instructions: Vec<Option<VectorMark>>,
    pub rounds: u32,
    parting: Vec<bool>,
    pub(super) waiting: Waiting,
    locals: Locals,
    cells: Cells,
}

impl Scalars {
    pub fn new(ssa: &Ssa, rule: Rule) -> Result<Self> {
        let code = &ssa.program.code;
        let mut scalars = Self {
            rule,
            values: vec![None; ssa.values.len()],
            instructions: vec![None; code.len()],
            rounds: 1,
            parting: vec![false; code.len()],
            waiting: Waiting::nobody(ssa),
            locals: Locals::new(ssa),
            cells: Cells::new(&ssa.program),
        };
        let mut fresh = Vec::new();
        let mut parting = Vec::new();
        let mut budget = Budget::new();
        for pc in 0..code.len() as Pc {
            scalars.mark_source(ssa, pc, &mut fresh);
        }
        scalars.mark_recursion(ssa, &mut fresh);
        while !fresh.is_empty() || !parting.is_empty() {
            scalars.rounds += 1;
            let values = std::mem::take(&mut fresh);
            let branches = std::mem::take(&mut parting);
            for value in values {
                scalars.spread(ssa, value, &mut fresh, &mut parting);
            }
            if !branches.is_empty() {
                for branch in branches {
                    scalars.parting[branch as usize] = true;
                    scalars.waiting.part_at(ssa, branch);
                }
                scalars.waiting.settle(ssa, &mut budget)?;
                budget.spend(ssa.values.len())?;
                scalars.mark_by_control(ssa, &mut fresh);
            }
        }
        let marks = scalars.values.iter().chain(&scalars.instructions).flatten();
        scalars.rounds = marks.map(|mark| mark.round).max().unwrap_or(0);
        Ok(scalars)
    }

    fn mark_instruction(&mut self, pc: Pc, cause: Cause) {
        self.instructions[pc as usize].get_or_insert(VectorMark {
            round: self.rounds,
            cause,
        });
    }

    fn mark_value(&mut self, ssa: &Ssa, value: ValueId, cause: Cause, fresh: &mut Vec<ValueId>) {
        if self.values[value].is_none() {
            self.values[value] = Some(VectorMark {
                round: self.rounds,
                cause,
            });
            fresh.push(value);
            if ssa.is_written(value) {
                self.mark_instruction(ssa.values[value].pc, cause);
            }
        }
    }

    fn mark_stored(&mut self, ssa: &Ssa, pc: Pc, cause: Cause, fresh: &mut Vec<ValueId>) {
        for load in self.cells.mark_store(
            &ssa.program,
            pc,
            VectorMark {
                round: self.rounds,
                cause,
            },
        ) {
            for value in ssa.written_by(load) {
                self.mark_value(ssa, value, cause, fresh);
            }
        }
    }

    /// Calls are not followed, so nothing is known of who runs a routine, or with what.
    fn mark_recursion(&mut self, ssa: &Ssa, fresh: &mut Vec<ValueId>) {
        for routine in &ssa.program.routines {
            for pc in routine.entry..=routine.end {
                self.mark_instruction(pc, Cause::Recursion);
            }
        }
        for (id, value) in ssa.values.iter().enumerate() {
            if ssa.passed_in(id).is_some() || ssa.program.routine_at(value.pc).is_some() {
                self.mark_value(ssa, id, Cause::Recursion, fresh);
            }
        }
    }

    fn mark_source(&mut self, ssa: &Ssa, pc: Pc, fresh: &mut Vec<ValueId>) {
        let cause = match ssa.program.at(pc).op {
            Op::Special {
                which: Special::ThreadIdx(_) | Special::LaneId,
                ..
            } => Cause::Thread,
            Op::Atomic { .. } => Cause::Atomic,
            _ if self.cells.follows_load(&ssa.program, pc) => return,
            Op::Load { .. } | Op::Store { .. } | Op::LoadWide { .. } | Op::StoreWide { .. }
                if self.locals.operand(ssa, pc, 0) =>
            {
                Cause::Memory
            }
            Op::Vote { .. }
            | Op::Shuffle { .. }
            | Op::Match { .. }
            | Op::Reduce { .. }
            | Op::Barrier { vote: Some(_) }
            | Op::Work { .. }
            | Op::Call { .. }
            | Op::Print { .. } => return self.mark_instruction(pc, Cause::EveryLane),
            _ => return,
        };
        self.mark_instruction(pc, cause);
        for value in ssa.written_by(pc) {
            self.mark_value(ssa, value, cause, fresh);
        }
    }

    fn spread(
        &mut self,
        ssa: &Ssa,
        value: ValueId,
        fresh: &mut Vec<ValueId>,
        parting: &mut Vec<Pc>,
    ) {
        let cause = Cause::Input(value);
        for &merge in &ssa.values[value].merges {
            self.mark_value(ssa, merge, cause, fresh);
        }
        for &pc in &ssa.values[value].readers {
            self.mark_instruction(pc, cause);
            self.mark_stored(ssa, pc, cause, fresh);
            if let Op::Branch { .. } | Op::LoopTest { .. } | Op::Switch { .. } =
                ssa.program.at(pc).op
                && ssa.reachable[pc as usize]
            {
                parting.push(pc);
            }
            if self.result_varies(ssa, pc) {
                for result in ssa.written_by(pc) {
                    self.mark_value(ssa, result, cause, fresh);
                }
            }
        }
    }

    /// Of an instruction with a vector operand. What the lanes work out together, they all get alike.
    fn result_varies(&self, ssa: &Ssa, pc: Pc) -> bool {
        let reads = &ssa.reads[pc as usize];
        let varies =
            |position: usize| reads[position].is_some_and(|value| self.values[value].is_some());
        match ssa.program.at(pc).op {
            Op::Barrier { .. } => false,
            Op::Vote { .. } | Op::Reduce { .. } | Op::Match { all: true, .. } => varies(0),
            Op::Shuffle { mode, width, .. } => {
                let spans_warp = match (width, reads[3]) {
                    (Operand::Const(index), _) => ssa.program.constants[index as usize] == 32,
                    (_, value) => value.is_some_and(|value| {
                        let pc = ssa.values[value].pc;
                        ssa.is_written(value)
                            && matches!(
                                ssa.program.at(pc).op,
                                Op::Special {
                                    which: Special::WarpSize,
                                    ..
                                }
                            )
                    }),
                };
                let is_broadcast = mode == Shuffle::Index && spans_warp && !varies(2);
                varies(0) || varies(1) && !is_broadcast
            }
            _ => true,
        }
    }

    fn mark_by_control(&mut self, ssa: &Ssa, fresh: &mut Vec<ValueId>) {
        let mut loops: Vec<(Pc, Pc)> = Vec::new();
        let mut innermost_loop = Vec::new();
        for (pc, instruction) in (0..).zip(&ssa.program.code) {
            loops.pop_if(|innermost| innermost.1 == pc);
            loops.extend(instruction.op.loop_end().map(|end| (pc, end)));
            innermost_loop.push(loops.last().map(|(start, _)| *start as usize));
            let Some(wait) = self.waiting.during[pc as usize] else {
                continue;
            };
            self.mark_stored(ssa, pc, Cause::Divergent(wait.branch), fresh);
            if self.rule == Rule::Convergent {
                self.mark_instruction(pc, Cause::Divergent(wait.branch));
            }
        }
        for (id, value) in ssa.values.iter().enumerate() {
            let pc = value.pc as usize;
            let is_merge = !value.inputs.is_empty();
            if !is_merge && !ssa.is_written(id) {
                continue;
            }
            let throughout_loop = innermost_loop[pc].and_then(|start| self.waiting.during[start]);
            let is_at_loop = innermost_loop[pc] == Some(pc);
            let cause = match (
                self.waiting.at[pc],
                throughout_loop,
                self.waiting.during[pc],
            ) {
                (Some(wait), ..) if is_merge && !is_at_loop => Cause::Merge(wait.branch),
                (.., Some(wait)) if self.rule == Rule::Convergent => Cause::Divergent(wait.branch),
                (_, Some(wait), _) if value.last_use >= wait.place => Cause::Outlives(wait.branch),
                _ => continue,
            };
            self.mark_value(ssa, id, cause, fresh);
        }
    }

    /// Whether this is a branch whose condition is vector.
    pub fn can_part(&self, pc: Pc) -> bool {
        self.parting[pc as usize]
    }

    /// The earliest mark among all the values of one of the program's declarations, and whose it is.
    pub fn of_declaration(&self, ssa: &Ssa, index: usize) -> Option<(VectorMark, Option<ValueId>)> {
        let declaration = &ssa.program.declarations[index];
        let values = &ssa.declared[index];
        let in_memory = Some(VectorMark {
            round: 1,
            cause: Cause::Memory,
        });
        let of_region = |address| {
            Some(
                self.cells
                    .mark_of(local_region(&ssa.program, address)?)
                    .unwrap_or(in_memory),
            )
        };
        let of_memory = match declaration.holder {
            Holder::Array(_) => in_memory,
            Holder::Struct(address) => of_region(address).unwrap_or(in_memory),
            Holder::Cell(_) if values.iter().any(|&address| self.locals.value(address)) => {
                in_memory
            }
            Holder::Cell(address) => of_region(address).flatten(),
            _ => None,
        };
        if let Some(mark) = of_memory {
            return Some((mark, None));
        }
        if let (Holder::Constant, Rule::Convergent) = (declaration.holder, self.rule) {
            let start = declaration.scope.start as usize;
            let wait = (*self.waiting.during.get(start)?)?;
            let mark = self.instructions[start]?;
            return Some((
                VectorMark {
                    cause: Cause::Divergent(wait.branch),
                    ..mark
                },
                None,
            ));
        }
        let marks = values
            .iter()
            .filter_map(|&value| Some((self.values[value]?, Some(value))));
        marks.min_by_key(|(mark, _)| mark.round)
    }

    /// The vector value that a cause leads back to: an operand, or the condition of a branch.
    pub fn behind(ssa: &Ssa, cause: Cause) -> Option<ValueId> {
        match cause {
            Cause::Input(value) => Some(value),
            Cause::Divergent(branch) | Cause::Merge(branch) | Cause::Outlives(branch) => {
                ssa.reads[branch as usize][0]
            }
            _ => None,
        }
    }
}
