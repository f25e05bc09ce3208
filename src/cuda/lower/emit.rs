//! Appending instructions, and handing out registers.

use super::*;
use crate::cuda::{MAX_INSTRUCTIONS, MAX_TREE_DEPTH};
use crate::ir::{Address, Arith, Instruction, Reg, Region, arith, pointer};

/// Calls inside calls add to the nesting of the source. This keeps their sum off the stack's end.
const MAX_DEPTH: u32 = MAX_TREE_DEPTH + 32;
/// WASM has 4 MiB of stack, and what a level takes of it depends on the build.
const MAX_STACK_BYTES: usize = 7 << 19;
/// Nodes that lowering may visit, so that what multiplies into no instructions ends too.
const FREE_WORK: usize = 1_500_000;
pub(super) const WORK_PER_INSTRUCTION: usize = 32;

/// How many registers of each bank, and temporary regions, are in use. They are freed like a stack.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watermark {
    registers: [u32; 3],
    regions: usize,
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

/// How much had been emitted, so that what follows can be taken back.
pub(super) struct Checkpoint {
    code: usize,
    variables: usize,
    declarations: usize,
    paths: usize,
    next: Watermark,
    begins: Option<Span>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn here(&self) -> Pc {
        self.program.code.len() as Pc
    }

    /// The next instruction begins this statement. Those of the built-in headers do not count.
    pub(super) fn begin(&mut self, statement: Span) {
        self.begins = Some(statement)
            .filter(|&span| span != LIBRARY)
            .or(self.begins);
    }

    fn shown(&self, span: Span) -> Span {
        if span == LIBRARY { self.place } else { span }
    }

    pub(super) fn emit(&mut self, op: Op, span: Span) -> Pc {
        let span = self.shown(span);
        let begins = self
            .begins
            .take_if(|_| !op.is_marker())
            .filter(|&span| span != LIBRARY)
            .map(|statement| {
                *self.statements.entry(statement).or_insert_with(|| {
                    self.program.statements.push(statement);
                    self.program.statements.len() as u32 - 1
                })
            });
        let line = self.sources.line_of(span.start);
        self.program.code.push(Instruction {
            op,
            span,
            line,
            path: self.path,
            call: self.call,
            begins,
        });
        self.here() - 1
    }

    /// Emits the join that the instructions at `naming` refer to, at the end of `span`.
    pub(super) fn join(&mut self, naming: &[Pc], span: Span) -> Pc {
        let last_character = self
            .sources
            .text(span)
            .chars()
            .next_back()
            .map_or(0, char::len_utf8);
        let here = self.emit(
            Op::Join,
            Span {
                start: span.end - last_character as u32,
                ..span
            },
        );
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
        form: ir::BranchForm,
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
            span: self.shown(span),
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

    /// Lowers something only to learn its type or its constant value.
    pub(super) fn without_code<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.checkpoint();
        let lowered = lower(self);
        self.roll_back(before);
        lowered
    }

    /// An expression's type and, if it has one, its constant value.
    pub(super) fn preview(&mut self, expr: &'a Expr) -> Result<Value> {
        self.without_code(|this| this.expr(expr))
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        let Program {
            code,
            variables,
            paths,
            ..
        } = &self.program;
        Checkpoint {
            code: code.len(),
            variables: variables.len(),
            declarations: self.program.declarations.len(),
            paths: paths.len(),
            next: self.next,
            begins: self.begins,
        }
    }

    pub(super) fn roll_back(&mut self, to: Checkpoint) {
        (self.next, self.begins) = (to.next, to.begins);
        self.program.code.truncate(to.code);
        self.program.variables.truncate(to.variables);
        self.program.declarations.truncate(to.declarations);
        self.program.paths.truncate(to.paths);
    }

    /// Lowers one node, within the limits on depth and size.
    pub(super) fn guarded<T>(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.weighed(false, span, lower)
    }

    /// Likewise, counting twice towards the depth if `is_heavy`. A browser has about 1 MB of stack for
    /// calls, and most nodes take twice as much of it as an operator or a block does.
    pub(super) fn weighed<T>(
        &mut self,
        is_heavy: bool,
        span: Span,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.place;
        let mut lowered = self.descend(is_heavy, span).and_then(|()| lower(self));
        self.ascend(is_heavy, outer, lowered.as_mut().err());
        lowered
    }

    fn descend(&mut self, is_heavy: bool, span: Span) -> Result<()> {
        self.work += 1;
        self.depth += 1 + u32::from(is_heavy);
        self.place = self.shown(span);
        self.check_limits()
    }

    fn ascend(&mut self, is_heavy: bool, outer: Span, error: Option<&mut Error>) {
        if let Some(span) = error.and_then(|error| error.span.as_mut()) {
            *span = self.shown(*span);
        }
        self.depth -= 1 + u32::from(is_heavy);
        self.place = outer;
    }

    fn check_limits(&self) -> Result<()> {
        let length = self.program.code.len();
        if length + self.skipped > MAX_INSTRUCTIONS
            || self.work > FREE_WORK + WORK_PER_INSTRUCTION * length
        {
            bail!(
                Limit::Instructions => self.place,
                "with its calls inlined, the kernel is over the limit of 1,000,000 instructions";
                "call functions from a loop, not many times over from each other"
            );
        }
        if self.depth > MAX_DEPTH || self.stack.abs_diff(key_of(&length)) > MAX_STACK_BYTES {
            bail!(
                Limit::Nesting => self.place,
                "calls and definitions are nested deeper than the limit of 128";
                "shorten the chain that leads to this"
            );
        }
        Ok(())
    }

    pub(super) fn register(&mut self, ty: Scalar) -> Reg {
        let bank = ty.bank() as usize;
        self.next.registers[bank] += 1;
        self.program.registers[bank] = self.program.registers[bank].max(self.next.registers[bank]);
        Reg {
            bank: ty.bank(),
            index: self.next.registers[bank] - 1,
        }
    }

    pub(super) fn constant_operand(&mut self, bits: u64) -> Operand {
        Operand::Const(*self.constants.entry(bits).or_insert_with(|| {
            self.program.constants.push(bits);
            self.program.constants.len() as u32 - 1
        }))
    }

    pub(super) fn constant_bits(&self, operand: Operand) -> Option<u64> {
        if let Operand::Const(index) = operand {
            Some(self.program.constants[index as usize])
        } else {
            None
        }
    }

    /// Emits an instruction that writes a new register.
    pub(super) fn produce(&mut self, ty: Scalar, span: Span, op: impl FnOnce(Reg) -> Op) -> Value {
        let dst = self.register(ty);
        self.emit(op(dst), span);
        Value::new(Type::Scalar(ty), Location::Temporary(dst))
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

    /// Has the last instruction write `to`, if it is the one that computed the temporary `from`.
    pub(super) fn retarget(&mut self, from: Reg, to: Reg) -> bool {
        let written = self
            .program
            .code
            .last_mut()
            .and_then(|last| last.op.destination());
        written
            .filter(|written| **written == from)
            .map(|written| *written = to)
            .is_some()
    }

    /// Frees the temporaries taken since `mark`, where only `value` is still needed.
    pub(super) fn settle(&mut self, mark: Watermark, value: Value) -> Value {
        let (Location::Temporary(from), Type::Scalar(ty)) = (value.place, &value.ty) else {
            return value;
        };
        let unsettled = std::mem::replace(&mut self.next, mark);
        let to = self.register(*ty);
        if from == to || self.retarget(from, to) {
            return value.at(Location::Temporary(to));
        }
        self.next = unsettled;
        value
    }

    pub(super) fn place_in(&mut self, region: usize, ty: Type) -> Value {
        Value::new(
            ty,
            Location::Memory(Address {
                base: self.constant_operand(pointer::to(region)),
                offset: 0,
            }),
        )
    }

    pub(super) fn new_region(
        &mut self,
        name: &str,
        space: Space,
        element: Scalar,
        bytes: u32,
    ) -> usize {
        self.program.regions.push(Region {
            name: name.into(),
            space,
            element,
            bytes,
            initial: Vec::new(),
            record: None,
        });
        self.program.regions.len() - 1
    }

    /// Room for a value until the end of the statement.
    pub(super) fn temporary(&mut self, ty: Type, span: Span) -> Result<Value> {
        if let Some(scalar) = ty.scalar() {
            return Ok(Value::new(
                ty,
                Location::Register(self.register(scalar), None),
            ));
        }
        let bytes = self.size_of(&ty, span)?;
        if u64::from(bytes) > MAX_LOCAL_BYTES {
            bail!(
                Limit::Temporaries => span,
                "{ty:#} is larger than the limit of 16 KiB of local memory";
                "pass a pointer to it"
            );
        }
        while self.temporary_regions.len() <= self.next.regions {
            let region = self.new_region("temporary", Space::Local, Scalar::U8, 0);
            self.temporary_regions.push(region);
        }
        let region = self.temporary_regions[self.next.regions];
        self.next.regions += 1;
        self.program.regions[region].bytes = self.program.regions[region].bytes.max(bytes);
        Ok(self.place_in(region, ty))
    }
}
