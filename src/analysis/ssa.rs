//! Static single assignment: the values that pass through each register, and who reads them.
//!
//! The code is structured, so one walk from top to bottom finds them. Merges that turn out to have
//! one input, or that nothing reads, are dropped afterwards.

use super::Budget;
use crate::diagnostic::Result;
use crate::ir::{Bank, Holder, Op, Operand, Pc, Program, Reg, flow};
use std::ops::Range;
use std::rc::Rc;

/// An index into [`Ssa::values`].
pub type ValueId = usize;

pub struct Value {
    pub reg: Reg,
    /// The instruction that writes it, the join or the loop where it is merged, or the kernel's entry.
    pub pc: Pc,
    /// Of a merge: its value on each way there.
    pub inputs: Vec<ValueId>,
    /// The instructions that read it, and the merges that it enters.
    pub readers: Vec<Pc>,
    pub merges: Vec<ValueId>,
    /// The furthest place down the code that needs it.
    pub last_use: Pc,
}

pub struct Ssa {
    pub program: Rc<Program>,
    pub values: Vec<Value>,
    /// For each instruction, the value of each of its [`flow::operands`] that is a register.
    pub reads: Vec<Vec<Option<ValueId>>>,
    /// For each instruction, the values of its [`flow::written`].
    writes: Vec<Range<ValueId>>,
    /// Of [`flow::passing_registers`]. A call may read or change them, which their values do not show.
    passing: Vec<Reg>,
    pub reachable: Vec<bool>,
    /// For each kernel, its parameters' values.
    pub parameters: Vec<Vec<ValueId>>,
    /// For each of the program's declarations, the values that it holds or, if it is in memory, its address.
    pub declared: Vec<Vec<ValueId>>,
}

/// The value in each register, by [`Ssa::slot`].
type RegisterValues = Vec<ValueId>;

impl Ssa {
    pub fn new(program: Rc<Program>) -> Result<Self> {
        let mut ssa = Self {
            values: Vec::new(),
            reads: Vec::new(),
            writes: Vec::new(),
            passing: flow::passing_registers(&program),
            reachable: Vec::new(),
            parameters: Vec::new(),
            declared: Vec::new(),
            program,
        };
        ssa.walk()?;
        ssa.drop_needless_merges();
        ssa.find_uses();
        ssa.find_declared();
        Ok(ssa)
    }

    pub fn written_by(&self, pc: Pc) -> Range<ValueId> {
        self.writes[pc as usize].clone()
    }

    /// Whether an instruction makes a value, which is then neither a merge nor there from the start.
    pub fn is_written(&self, value: ValueId) -> bool {
        self.written_by(self.values[value].pc).contains(&value)
    }

    pub fn passing_registers(&self) -> &[Reg] {
        &self.passing
    }

    /// The place of a value's register among the [`Self::passing_registers`].
    pub fn passed_in(&self, value: ValueId) -> Option<usize> {
        let key = |reg: &Reg| (reg.bank as u8, reg.index);
        let own = key(&self.values[value].reg);
        self.passing.binary_search_by_key(&own, key).ok()
    }

    fn slot(&self, reg: Reg) -> usize {
        (self.program.registers[..reg.bank as usize]
            .iter()
            .sum::<u32>()
            + reg.index) as usize
    }

    fn add(&mut self, reg: Reg, pc: Pc, inputs: Vec<ValueId>) -> ValueId {
        self.values.push(Value {
            reg,
            pc,
            inputs,
            readers: Vec::new(),
            merges: Vec::new(),
            last_use: pc,
        });
        self.values.len() - 1
    }

    fn walk(&mut self) -> Result<()> {
        let program = self.program.clone();
        let mut budget = Budget::new();
        let mut arrived: Vec<Option<RegisterValues>> = vec![None; program.code.len()];
        let mut now = RegisterValues::new();
        let mut reachable = false;
        let mut loops = Vec::new();
        for (pc, instruction) in (0..).zip(&program.code) {
            if let Some(kernel) = program.kernels.iter().find(|kernel| kernel.entry == pc) {
                now = self.at_entry(pc);
                reachable = true;
                self.parameters.push(
                    kernel
                        .parameters
                        .iter()
                        .map(|given| now[self.slot(given.reg)])
                        .collect(),
                );
            }
            if program.routines.iter().any(|routine| routine.entry == pc) {
                now = self.at_entry(pc);
                reachable = true;
            }
            self.declare(pc, &now);
            if let Some(mut others) = arrived[pc as usize].take() {
                if reachable {
                    self.merge(pc, &mut others, &now);
                }
                now = others;
                reachable = true;
            }
            let mut op = instruction.op.clone();
            if let Some(end) = op.loop_end() {
                budget.spend((end - pc) as usize)?;
                loops.push(self.open_loop(pc, end, &mut now));
            }
            let reads = flow::operands(&mut op)
                .into_iter()
                .map(|operand| match *operand {
                    Operand::Reg(reg) => Some(now[self.slot(reg)]),
                    Operand::Const(_) => None,
                });
            self.reads.push(reads.collect());
            let first = self.values.len();
            for &mut reg in flow::written(&mut op) {
                now[self.slot(reg)] = self.add(reg, pc, Vec::new());
            }
            self.writes.push(first..self.values.len());
            self.reachable.push(reachable);
            if let Op::Repeat { .. } = op
                && let Some(merges) = loops.pop()
                && reachable
            {
                for merge in merges {
                    let again = now[self.slot(self.values[merge].reg)];
                    self.values[merge].inputs.push(again);
                }
            }
            let targets = if reachable {
                flow::successors(&program, pc)
            } else {
                Vec::new()
            };
            for &target in targets.iter().filter(|&&target| target > pc + 1) {
                budget.spend(now.len())?;
                match &mut arrived[target as usize] {
                    Some(others) => self.merge(target, others, &now),
                    nobody => *nobody = Some(now.clone()),
                }
            }
            reachable = targets.contains(&(pc + 1));
            // A merge takes far more memory than a step takes time.
            Budget::new().spend(self.values.len() * 25)?;
        }
        self.declare(program.code.len() as Pc, &now);
        Ok(())
    }

    fn at_entry(&mut self, pc: Pc) -> RegisterValues {
        let mut registers = RegisterValues::new();
        for bank in [Bank::Predicate, Bank::Word, Bank::Long] {
            for index in 0..self.program.registers[bank as usize] {
                registers.push(self.add(Reg { bank, index }, pc, Vec::new()));
            }
        }
        registers
    }

    /// Notes the first value of each declaration whose scope starts at `pc`.
    fn declare(&mut self, pc: Pc, now: &RegisterValues) {
        while let Some(next) = self
            .program
            .declarations
            .get(self.declared.len())
            .filter(|next| next.scope.start <= pc)
        {
            self.declared.push(match next.holder {
                Holder::Register(reg) | Holder::Cell(Operand::Reg(reg)) => {
                    vec![now[self.slot(reg)]]
                }
                _ => Vec::new(),
            });
        }
    }

    fn merge(&mut self, join: Pc, others: &mut RegisterValues, now: &RegisterValues) {
        for (other, &own) in others
            .iter_mut()
            .zip(now)
            .filter(|(other, own)| **other != **own)
        {
            match &mut self.values[*other] {
                merge if merge.pc == join => merge.inputs.push(own),
                &mut Value { reg, .. } => *other = self.add(reg, join, vec![*other, own]),
            }
        }
    }

    /// Gives each register that the loop writes a merge, which its last instruction completes.
    fn open_loop(&mut self, start: Pc, end: Pc, now: &mut RegisterValues) -> Vec<ValueId> {
        let first = self.values.len();
        for pc in start..end {
            for &mut reg in flow::written(&mut self.program.at(pc).op.clone()) {
                let held = &mut now[self.slot(reg)];
                if *held < first {
                    *held = self.add(reg, start, vec![*held]);
                }
            }
        }
        (first..self.values.len()).collect()
    }

    /// A merge of one value with itself is that value.
    fn drop_needless_merges(&mut self) {
        let mut same = ValueSets::new(self.values.len());
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (id, value) in self.values.iter_mut().enumerate() {
                for input in &mut value.inputs {
                    *input = same.leader(*input);
                }
                let mut others = value.inputs.iter().copied().filter(|&input| input != id);
                if let Some(only) = others
                    .next()
                    .filter(|&first| others.all(|input| input == first))
                {
                    same.unite(id, only);
                    value.inputs.clear();
                    changed = true;
                }
            }
        }
        let reads = self.reads.iter_mut().flatten().flatten();
        for value in reads.chain(self.declared.iter_mut().flatten()) {
            *value = same.leader(*value);
        }
    }

    fn find_uses(&mut self) {
        let mut uses = Vec::new();
        for (pc, reads) in (0..).zip(&self.reads) {
            for &value in reads.iter().flatten() {
                self.values[value].readers.push(pc);
                uses.push((value, pc));
            }
        }
        for (declaration, first) in self.program.declarations.iter().zip(&self.declared) {
            uses.extend(first.iter().map(|&value| (value, declaration.scope.start)));
        }
        let mut is_used = vec![false; self.values.len()];
        while let Some((id, at)) = uses.pop() {
            self.values[id].last_use = self.values[id].last_use.max(at);
            if std::mem::replace(&mut is_used[id], true) {
                continue;
            }
            let pc = self.values[id].pc;
            let repeat = self.program.at(pc).op.loop_end().map(|end| end - 1);
            for (way, input) in self.values[id].inputs.clone().into_iter().enumerate() {
                self.values[input].merges.push(id);
                let at = if way > 0 { repeat.unwrap_or(pc) } else { pc };
                uses.push((input, at));
            }
        }
        for (value, is_used) in self.values.iter_mut().zip(is_used) {
            if !is_used {
                value.inputs.clear();
            }
        }
    }

    /// Adds to each declaration what its register is given within its scope.
    fn find_declared(&mut self) {
        let is_defined = |&id: &ValueId| !self.values[id].inputs.is_empty() || self.is_written(id);
        let mut defined: Vec<ValueId> = (0..self.values.len()).filter(is_defined).collect();
        defined.sort_by_key(|&id| self.values[id].pc);
        let mut by_register = vec![Vec::new(); self.program.registers.iter().sum::<u32>() as usize];
        for id in defined {
            by_register[self.slot(self.values[id].reg)].push(id);
        }
        for (index, declaration) in self.program.declarations.iter().enumerate() {
            let Holder::Register(reg) = declaration.holder else {
                continue;
            };
            let held = &by_register[self.slot(reg)];
            let from = |pc: Pc| held.partition_point(|&id| self.values[id].pc < pc);
            let within = from(declaration.scope.start)..from(declaration.scope.end);
            self.declared[index].extend(held.get(within).unwrap_or_default());
        }
    }

    /// The values that an instruction reads, once each, and those that it writes.
    pub fn registers_of(&self, pc: Pc) -> Vec<ValueId> {
        let mut values = Vec::new();
        let reads = self.reads[pc as usize].iter().flatten().copied();
        for value in reads.chain(self.written_by(pc)) {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        values
    }

    /// For each value, the declaration that holds it: the first, where a reference gives it a second name.
    pub fn holders(&self) -> Vec<Option<usize>> {
        let mut holders = vec![None; self.values.len()];
        for (index, values) in self.declared.iter().enumerate().rev() {
            if let Holder::Register(_) = self.program.declarations[index].holder {
                for &value in values {
                    holders[value] = Some(index);
                }
            }
        }
        holders
    }
}

/// Disjoint sets of values.
pub struct ValueSets(Vec<ValueId>);

impl ValueSets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn leader(&mut self, mut value: ValueId) -> ValueId {
        while self.0[value] != value {
            self.0[value] = self.0[self.0[value]];
            value = self.0[value];
        }
        value
    }

    /// The leader of `into` leads both.
    pub fn unite(&mut self, value: ValueId, into: ValueId) {
        let value = self.leader(value);
        let into = self.leader(into);
        self.0[value] = into;
    }
}
