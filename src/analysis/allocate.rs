//! Register allocation, in which a scalar takes one register for the whole warp.

use super::ssa::ValueSets;
use super::{Budget, Scalars, Ssa, ValueId};
use crate::diagnostic::Result;
use crate::ir::{Bank, Operand, Pc, Program, Reg, flow};

/// Whose view of liveness decides which scalars may share a register.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Liveness {
    /// One thread's, which is wrong: a write to a scalar reaches the lanes that wait too.
    Thread,
    #[default]
    Warp,
}

/// The values that merges tie to one register.
pub struct LiveRange {
    pub values: Vec<ValueId>,
    pub is_scalar: bool,
    /// The instructions before which the running lanes need it.
    pub live: Vec<Pc>,
    /// Of a scalar: the further instructions before which only waiting lanes need it.
    pub awaited: Vec<Pc>,
    /// An index into [`Allocation::registers`].
    pub register: usize,
}

pub struct Register {
    pub reg: Reg,
    pub is_scalar: bool,
    is_taken: Vec<bool>,
}

pub struct Allocation {
    pub ranges: Vec<LiveRange>,
    pub registers: Vec<Register>,
    /// For each value, its place among the ranges.
    range_of: Vec<usize>,
}

impl Allocation {
    /// Without `scalars`, every value gets a register in each lane.
    pub fn new(ssa: &Ssa, scalars: Option<&Scalars>, liveness: Liveness) -> Result<Self> {
        let mut allocation = Self::of_values(ssa);
        let mut budget = Budget::new();
        let length = ssa.program.code.len();
        let mut predecessors = vec![Vec::new(); length];
        for pc in (0..length as Pc).filter(|&pc| ssa.reachable[pc as usize]) {
            for to in flow::successors(&ssa.program, pc) {
                predecessors[to as usize].push(pc);
            }
        }
        for given in ssa.passing_registers() {
            let register = allocation.add_register(ssa, given.bank, false);
            allocation.registers[register].is_taken.fill(true);
        }
        let mut seen_by = vec![usize::MAX; length + 1];
        for index in 0..allocation.ranges.len() {
            allocation.find_live(ssa, index, &predecessors, &mut seen_by);
            if let Some(scalars) = scalars {
                allocation.classify(ssa, scalars, index, &mut seen_by, &mut budget)?;
            }
            let range = &allocation.ranges[index];
            budget.spend(
                (range.live.len() + range.awaited.len()) * (allocation.registers.len() + 1),
            )?;
            allocation.assign(ssa, index, liveness);
            Budget::new().spend(allocation.registers.len() * length)?;
        }
        Ok(allocation)
    }

    /// The ranges come in the order in which the code first writes them.
    fn of_values(ssa: &Ssa) -> Self {
        let mut groups = ValueSets::new(ssa.values.len());
        for (id, value) in ssa.values.iter().enumerate() {
            for &input in &value.inputs {
                groups.unite(input, id);
            }
        }
        let mut ranges = Vec::new();
        let mut range_of = vec![usize::MAX; ssa.values.len()];
        for (id, value) in ssa.values.iter().enumerate() {
            let is_given = ssa.is_written(id) || ssa.parameters.iter().flatten().any(|&p| p == id);
            if !is_given
                && value.inputs.is_empty()
                && value.readers.is_empty()
                && value.merges.is_empty()
            {
                continue;
            }
            let leader = groups.leader(id);
            if range_of[leader] == usize::MAX {
                range_of[leader] = ranges.len();
                ranges.push(LiveRange {
                    values: Vec::new(),
                    is_scalar: false,
                    live: Vec::new(),
                    awaited: Vec::new(),
                    register: 0,
                });
            }
            range_of[id] = range_of[leader];
            ranges[range_of[id]].values.push(id);
        }
        Self {
            ranges,
            registers: Vec::new(),
            range_of,
        }
    }

    fn writes(&self, ssa: &Ssa, pc: Pc, range: usize) -> bool {
        ssa.written_by(pc)
            .any(|value| self.range_of[value] == range)
    }

    /// Walks back from each read to the writes. A write that nobody reads still needs its register.
    fn find_live(
        &mut self,
        ssa: &Ssa,
        index: usize,
        predecessors: &[Vec<Pc>],
        seen_by: &mut [usize],
    ) {
        let values = &self.ranges[index].values;
        let mut needed: Vec<Pc> = values
            .iter()
            .flat_map(|&id| &ssa.values[id].readers)
            .copied()
            .collect();
        let mut live = Vec::new();
        let mut is_new = |pc: Pc| std::mem::replace(&mut seen_by[pc as usize], index) != index;
        while let Some(pc) = needed.pop() {
            if is_new(pc) {
                live.push(pc);
                needed.extend(
                    predecessors[pc as usize]
                        .iter()
                        .filter(|&&from| !self.writes(ssa, from, index)),
                );
            }
        }
        for (id, value) in values.iter().map(|&id| (id, &ssa.values[id])) {
            let after_write = value.pc + u32::from(ssa.is_written(id));
            if value.inputs.is_empty() && is_new(after_write) {
                live.push(after_write);
            }
        }
        self.ranges[index].live = live;
    }

    /// Stores a range once if all its values are scalar, and none is written while other lanes need theirs.
    fn classify(
        &mut self,
        ssa: &Ssa,
        scalars: &Scalars,
        index: usize,
        seen_by: &mut [usize],
        budget: &mut Budget,
    ) -> Result<()> {
        let range = &self.ranges[index];
        if range
            .values
            .iter()
            .any(|&value| scalars.values[value].is_some())
        {
            return Ok(());
        }
        let mut awaited = Vec::new();
        for wait in range
            .live
            .iter()
            .filter_map(|&pc| *scalars.waiting.at.get(pc as usize)?)
        {
            budget.spend((wait.place - wait.since) as usize)?;
            for pc in wait.since..wait.place {
                if self.writes(ssa, pc, index) {
                    return Ok(());
                } else if std::mem::replace(&mut seen_by[pc as usize], index) != index {
                    awaited.push(pc);
                }
            }
        }
        self.ranges[index].is_scalar = true;
        self.ranges[index].awaited = awaited;
        Ok(())
    }

    /// Gives a range the first register of its kind that is free for as long as it lives. Those in
    /// which a routine's arguments and results pass come first, and hold nothing else.
    fn assign(&mut self, ssa: &Ssa, index: usize, liveness: Liveness) {
        let range = &self.ranges[index];
        if let Some(register) = ssa.passed_in(range.values[0]) {
            self.ranges[index].register = register;
            return;
        }
        let bank = ssa.values[range.values[0]].reg.bank;
        let is_scalar = range.is_scalar;
        let awaited = if liveness == Liveness::Warp {
            &range.awaited[..]
        } else {
            &[]
        };
        let needed: Vec<Pc> = [&range.live[..], awaited].concat();
        let fits = |register: &Register| {
            (register.reg.bank, register.is_scalar) == (bank, is_scalar)
                && needed.iter().all(|&pc| !register.is_taken[pc as usize])
        };
        let free = self.registers.iter().position(fits);
        let chosen = free.unwrap_or_else(|| self.add_register(ssa, bank, is_scalar));
        for pc in needed {
            self.registers[chosen].is_taken[pc as usize] = true;
        }
        self.ranges[index].register = chosen;
    }

    fn add_register(&mut self, ssa: &Ssa, bank: Bank, is_scalar: bool) -> usize {
        let of_bank = self.registers.iter().filter(|other| other.reg.bank == bank);
        let index = of_bank.count() as u32;
        self.registers.push(Register {
            reg: Reg { bank, index },
            is_scalar,
            is_taken: vec![false; ssa.program.code.len() + 1],
        });
        self.registers.len() - 1
    }

    pub fn register_of(&self, value: ValueId) -> &Register {
        &self.registers[self.ranges[self.range_of[value]].register]
    }

    /// How many 32-bit registers of one class it uses. Predicates have a file of their own.
    pub fn words(&self, is_scalar: bool) -> u64 {
        let of_class = self
            .registers
            .iter()
            .filter(|register| register.is_scalar == is_scalar);
        let words = |bank| match bank {
            Bank::Predicate => 0,
            Bank::Word => 1,
            Bank::Long => 2,
        };
        of_class.map(|register| words(register.reg.bank)).sum()
    }

    pub fn bytes_per_warp(&self, warp_size: u32) -> u64 {
        4 * (self.words(true) + self.words(false) * u64::from(warp_size))
    }

    /// The same code on these registers. Its variables can no longer be watched.
    pub fn program(&self, ssa: &Ssa) -> Program {
        let mut program = Program {
            variables: Vec::new(),
            registers: [0; 3],
            ..(*ssa.program).clone()
        };
        let reg = |value: ValueId| self.register_of(value).reg;
        for (pc, instruction) in program.code.iter_mut().enumerate() {
            for (operand, value) in flow::operands(&mut instruction.op)
                .into_iter()
                .zip(&ssa.reads[pc])
            {
                *operand = value.map_or(*operand, |value| Operand::Reg(reg(value)));
            }
            let written = flow::written(&mut instruction.op);
            for (dst, value) in written.into_iter().zip(ssa.written_by(pc as Pc)) {
                *dst = reg(value);
            }
        }
        for (kernel, values) in program.kernels.iter_mut().zip(&ssa.parameters) {
            for (given, &value) in kernel.parameters.iter_mut().zip(values) {
                given.reg = reg(value);
            }
        }
        for register in &self.registers {
            program.registers[register.reg.bank as usize] += 1;
            if register.is_scalar {
                program.scalar_registers.push(register.reg);
            }
        }
        // A routine now shares its callers' registers, so it saves all but those that pass values.
        let mut own = program.registers.map(|count| 0..count);
        for passing in ssa.passing_registers() {
            own[passing.bank as usize].start += 1;
        }
        for routine in &mut program.routines {
            routine.registers = own.clone();
        }
        program
    }
}
