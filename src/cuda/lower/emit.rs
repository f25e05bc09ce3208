//! Appending instructions, and handing out registers.

use super::*;
use crate::ir::{BranchForm, Instruction, LeaveForm, ScopeForm, arith};

/// How many registers of each bank, and temporary regions, are in use. They are freed like a stack.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watermark {
    pub registers: [u32; 3],
    pub regions: usize,
}

impl Watermark {
    /// Leaves room for one value of any type.
    pub fn after_one(self) -> Watermark {
        Watermark {
            registers: self.registers.map(|count| count + 1),
            regions: self.regions + 1,
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn here(&self) -> Pc {
        self.program.code.len() as Pc
    }

    /// The next instruction begins this statement. Those of the built-in headers do not count.
    pub(super) fn begin(&mut self, statement: Span) {
        if statement != LIBRARY {
            self.begins = Some(statement);
        }
    }

    pub(super) fn emit(&mut self, op: Op, span: Span) -> Pc {
        let (pc, span) = (self.here(), self.nesting.shown(span));
        let statement = self.begins.take_if(|_| !op.is_marker());
        let begins = statement.map(|statement| {
            *self.statements.entry(statement).or_insert_with(|| {
                self.program.statements.push(statement);
                self.program.statements.len() as u32 - 1
            })
        });
        self.changes.note(&op, pc);
        let line = self.sources.line_of(span.start);
        self.program.code.push(Instruction {
            op,
            span,
            line,
            path: self.path,
            call: self.call,
            begins,
        });
        pc
    }

    pub(super) fn last_character(&self, span: Span) -> Span {
        if span == LIBRARY {
            return span;
        }
        let length = self
            .sources
            .text(span)
            .chars()
            .next_back()
            .map_or(0, char::len_utf8);
        Span {
            start: span.end - length as u32,
            ..span
        }
    }

    /// Emits the join that the instructions at `naming` refer to, at the end of `span`.
    pub(super) fn join(&mut self, naming: &[Pc], span: Span) -> Pc {
        let here = self.emit(Op::Join, self.last_character(span));
        for &pc in naming {
            match &mut self.program.code[pc as usize].op {
                Op::Branch {
                    join,
                    otherwise: other,
                    ..
                }
                | Op::Switch {
                    join,
                    default: other,
                    ..
                } => {
                    *join = here;
                    *other = if *other == 0 { here } else { *other };
                }
                Op::LoopTest { join, .. }
                | Op::Leave { join, .. }
                | Op::Scope { join, .. }
                | Op::Call { join, .. }
                | Op::EndSide { join } => *join = here,
                _ => unreachable!("it names no join"),
            }
        }
        here
    }

    /// Emits a branch, whose targets [`Self::start_other_side`] and [`Self::join`] fill in.
    pub(super) fn branch(
        &mut self,
        condition: Operand,
        when: bool,
        form: BranchForm,
        span: Span,
    ) -> Pc {
        self.emit(
            Op::Branch {
                condition,
                when,
                otherwise: 0,
                join: 0,
                form,
            },
            span,
        )
    }

    pub(super) fn open(&mut self, form: ScopeForm, span: Span) -> Pc {
        self.emit(Op::Scope { join: 0, form }, span)
    }

    pub(super) fn leave(&mut self, form: LeaveForm, span: Span) -> Pc {
        self.emit(Op::Leave { join: 0, form }, span)
    }

    /// Ends a branch's first side. Gives the marker that must be joined too.
    pub(super) fn start_other_side(&mut self, branch: Pc, span: Span) -> Pc {
        let end = self.emit(Op::EndSide { join: 0 }, span);
        if let Op::Branch { otherwise, .. } = &mut self.program.code[branch as usize].op {
            *otherwise = end + 1;
        }
        end
    }

    pub(super) fn enter_path(&mut self, span: Span, decided_by: Pc) {
        self.program.paths.push(ir::Path {
            span: self.nesting.shown(span),
            parent: self.path,
            decided_by,
        });
        self.path = Some(self.program.paths.len() as u32 - 1);
    }

    pub(super) fn on_path<T>(
        &mut self,
        span: Span,
        decided_by: Pc,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.path;
        self.enter_path(span, decided_by);
        let lowered = lower(self);
        self.path = outer;
        lowered
    }

    pub(super) fn register(&mut self, bank: Bank) -> Reg {
        let count = &mut self.next.registers[bank as usize];
        *count += 1;
        let most = &mut self.program.registers[bank as usize];
        *most = (*most).max(*count);
        Reg {
            bank,
            index: *count - 1,
        }
    }

    pub(super) fn constant_operand(&mut self, bits: u64) -> Operand {
        Operand::Const(*self.constants.entry(bits).or_insert_with(|| {
            self.program.constants.push(bits);
            self.program.constants.len() as u32 - 1
        }))
    }

    pub(super) fn constant_bits(&self, operand: Operand) -> Option<u64> {
        match operand {
            Operand::Const(index) => Some(self.program.constants[index as usize]),
            Operand::Reg(_) => None,
        }
    }

    /// Emits an instruction that writes a new register.
    pub(super) fn produce(&mut self, ty: Scalar, span: Span, op: impl FnOnce(Reg) -> Op) -> Value {
        let dst = self.register(ty.bank());
        self.emit(op(dst), span);
        Value::new(Type::held_as(ty), At::Temporary(dst))
    }

    /// Emits arithmetic or, on constants, does it. A division by zero is left for the run to report.
    pub(super) fn compute(
        &mut self,
        op: Arith,
        ty: Scalar,
        operands: &[Operand],
        span: Span,
    ) -> Value {
        let args = [0, 1, 2].map(|index| *operands.get(index).unwrap_or(&operands[0]));
        match args.map(|arg| self.constant_bits(arg)) {
            [Some(a), Some(b), Some(c)]
                if b != 0 || ty.is_float() || !matches!(op, Arith::Div | Arith::Rem) =>
            {
                Value::constant(op.result(ty), arith::evaluate(op, ty, [a, b, c]))
            }
            _ => self.produce(op.result(ty), span, |dst| Op::Compute { op, ty, dst, args }),
        }
    }

    pub(super) fn set(&mut self, dst: Reg, ty: Scalar, value: Operand, span: Span) {
        self.emit(
            Op::Compute {
                op: Arith::Move,
                ty,
                dst,
                args: [value; 3],
            },
            span,
        );
    }

    pub(super) fn set_constant(&mut self, dst: Reg, ty: Scalar, bits: u64, span: Span) {
        let value = self.constant_operand(bits);
        self.set(dst, ty, value, span);
    }

    /// Has the last instruction write `to`, if it is the one that computed the temporary `from`.
    pub(super) fn retarget(&mut self, from: Reg, to: Reg) -> bool {
        match self
            .program
            .code
            .last_mut()
            .and_then(|last| last.op.destination())
        {
            Some(written) if *written == from => *written = to,
            _ => return false,
        }
        self.changes.note_register(to, self.here() - 1);
        true
    }

    /// Frees the registers taken since `mark`, where only a number is still needed.
    pub(super) fn settle(&mut self, mark: Watermark, value: Value) -> Value {
        let (At::Temporary(from), false) = (value.at, self.types.is_pointer(value.ty)) else {
            return value;
        };
        let unsettled = std::mem::replace(&mut self.next.registers, mark.registers);
        let to = self.register(from.bank);
        if from == to || self.retarget(from, to) {
            return value.at(At::Temporary(to));
        }
        self.next.registers = unsettled;
        value
    }
}
