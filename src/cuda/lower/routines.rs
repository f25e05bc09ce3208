//! Calls that are real: of functions that call themselves, and through pointers.

use super::calls::Outlet;
use super::holding::Kept;
use super::*;
use crate::cuda::typed::TypeKind;
use crate::diagnostic::Limit;
use crate::ir::{LeaveForm, Routine, pointer};

const BANKS: [Bank; 3] = [Bank::Predicate, Bank::Word, Bank::Long];

#[derive(Default)]
pub struct Routines {
    /// The one that is being lowered, among the program's.
    pub current: Option<usize>,
    /// Those that the current kernel calls, which are the last of the program's.
    called: Vec<FunctionId>,
    /// For each bank, the registers in which arguments and results pass.
    transfer: [Vec<Reg>; 3],
    /// How often a formula has been inlined into itself.
    pub folds: usize,
}

/// How many of each bank's transfer registers are taken.
type Taken = [usize; 3];

impl Lowerer<'_> {
    /// At the start of a kernel.
    pub(super) fn prepare_routines(&mut self) {
        self.routines.called.clear();
        for bank in BANKS {
            let mut registers = Vec::new();
            while self.needs(Need::Transfer(bank as usize, registers.len())) {
                registers.push(self.register(bank));
            }
            self.routines.transfer[bank as usize] = registers;
        }
    }

    /// The next transfer register. An object passes as its address.
    fn transfer(&mut self, ty: Type, taken: &mut Taken) -> Value {
        let ty = if self.types.is_object(ty) {
            Type::SIZE
        } else {
            ty
        };
        let bank = self.scalar(ty).bank();
        let index = taken[bank as usize];
        taken[bank as usize] += 1;
        self.needs.insert(Need::Transfer(bank as usize, index));
        let known = self.routines.transfer[bank as usize].get(index).copied();
        Value::new(ty, At::Register(known.unwrap_or(Reg { bank, index: 0 })))
    }

    fn routine_for(&mut self, function: FunctionId) -> u32 {
        let called = &mut self.routines.called;
        let first = self.program.routines.len() - called.len();
        let index = called
            .iter()
            .position(|&it| it == function)
            .unwrap_or_else(|| {
                let name = self.module.functions[function].name.text.to_string();
                self.program.routines.push(Routine {
                    name,
                    entry: 0,
                    end: 0,
                    registers: [0..0, 0..0, 0..0],
                    regions: Vec::new(),
                });
                called.push(function);
                called.len() - 1
            });
        (first + index) as u32
    }

    pub(super) fn call_routine(
        &mut self,
        function: FunctionId,
        arguments: Vec<Value>,
        target: Option<Value>,
        span: Span,
    ) -> Result<Value> {
        let (body, returns) = (self.body_of(function)?, self.returns_of(function));
        let result = self.room_for(returns, target, span)?;
        let (mark, mut taken) = (self.next, Taken::default());
        let hidden = result
            .filter(|it| self.types.is_object(it.ty))
            .map(|it| (it.ty, it));
        let types = body.parameters.iter().map(|&it| self.module.locals[it].ty);
        for (ty, mut argument) in hidden
            .into_iter()
            .chain(types.zip(arguments))
            .collect::<Vec<_>>()
        {
            if self.types.is_object(ty) || self.types.is_reference(ty) {
                argument = self.address_of(argument, span)?;
            }
            let passed = self.transfer(ty, &mut taken);
            self.write(passed, argument, span)?;
        }
        let routine = self.routine_for(function);
        let call = self.emit(Op::Call { routine, join: 0 }, span);
        self.join(&[call], span);
        if let Some(result) = result.filter(|_| hidden.is_none()) {
            let passed = self.transfer(returns, &mut Taken::default());
            self.write(result, passed, span)?;
        }
        self.next = mark;
        self.result_in(result, span)
    }

    /// At the end of a kernel.
    pub(super) fn lower_routines(&mut self) -> Result<()> {
        let first = self.program.routines.len() - self.routines.called.len();
        let temporaries = std::mem::take(&mut self.storage.temporaries);
        for index in first.. {
            let Some(&function) = self.routines.called.get(index - first) else {
                break;
            };
            let (start, entry, span) = (
                self.program.registers,
                self.here(),
                self.module.functions[function].name.span,
            );
            (self.routines.current, self.inlining) = (Some(index), vec![function]);
            self.next = Watermark {
                registers: start,
                regions: 0,
            };
            self.nested(Weight::Heavy, span, |this| {
                this.scoped(|this| this.routine(function))
            })?;
            self.check_scratch(span)?;
            self.storage.temporaries.clear();
            let (end, registers) = (self.here() - 1, self.program.registers);
            let routine = &mut self.program.routines[index];
            (routine.entry, routine.end) = (entry, end);
            routine.registers = [0, 1, 2].map(|bank| start[bank]..registers[bank]);
            if routine
                .regions
                .iter()
                .any(|&region| region >= pointer::COPIED_REGIONS)
            {
                bail!(Limit::Temporaries => self.nesting.shown(span), "this program has too many arrays for `{}` to call itself", routine.name; "write it as a loop");
            }
        }
        (self.routines.current, self.storage.temporaries) = (None, temporaries);
        Ok(())
    }

    fn routine(&mut self, function: FunctionId) -> Result<()> {
        let (body, returns) = (self.body_of(function)?, self.returns_of(function));
        let (span, mut taken) = (self.module.functions[function].name.span, Taken::default());
        let target = self
            .types
            .is_object(returns)
            .then(|| self.arrived(returns, &mut taken, span))
            .transpose()?;
        let result = self.room_for(returns, target, span)?;
        self.frame = Frame::of(body, Outlet::Routine, result);
        for &parameter in &body.parameters {
            let argument = self.arrived(self.module.locals[parameter].ty, &mut taken, span)?;
            self.bind_parameter(parameter, argument, false, span)?;
        }
        self.unset_result(body, span);
        let scope = body
            .returns_early
            .then(|| self.open(ir::ScopeForm::Call, span));
        self.frame.returns.extend(scope);
        // Lanes that return early wait past the scope of its variables.
        self.scoped(|this| this.block(&body.statements, body.closing_brace))?;
        if body.returns_early {
            let naming = std::mem::take(&mut self.frame.returns);
            self.join(&naming, body.closing_brace);
        }
        if let Some(result) = result.filter(|_| target.is_none()) {
            let passed = self.transfer(returns, &mut Taken::default());
            self.write(passed, result, body.closing_brace)?;
        }
        self.join(&[], body.closing_brace);
        Ok(())
    }

    /// A routine's own copy of what was passed.
    fn arrived(&mut self, ty: Type, taken: &mut Taken, span: Span) -> Result<Value> {
        let passed = self.transfer(ty, taken);
        let own = self.copied(passed, span)?.joined();
        if self.types.is_object(ty) || self.types.is_reference(ty) {
            self.dereference(own, self.types.referred(ty), span)
        } else {
            Ok(own)
        }
    }

    /// A switch over all the functions that such a pointer may point to.
    pub(super) fn call_pointer(
        &mut self,
        pointer: &ExprNode,
        written: &[Expr],
        target: Option<Value>,
        expr: &ExprNode,
    ) -> Result<Value> {
        let (span, module) = (expr.span, self.module);
        let held = self
            .expr(pointer)
            .and_then(|it| self.hold(pointer, it, Kept::Contents))?;
        let arguments = self.arguments(written)?;
        let value = self.release(held);
        let value = self.operand_as(value, Scalar::U64, span)?;
        let mut functions = module
            .pointed_to
            .iter()
            .filter(|it| it.1 == pointer.ty.bare())
            .map(|it| it.0);
        if let Some(bits) = self.constant_bits(value)
            && let Some(function) = functions.clone().find(|it| it.address() == bits)
        {
            return self.invoke_pointed_to(function, arguments, target, span);
        }
        let Some(TypeKind::Function(returns, _)) =
            self.types.pointee(pointer.ty).map(|to| self.types.kind(to))
        else {
            unreachable!("only a function is called");
        };
        let result = self.room_for(returns, target, span)?;
        let switch = self.emit(Op::Fence, span);
        let (mut cases, mut naming) = (Vec::new(), vec![switch]);
        functions.try_for_each(|function| {
            let name = module.functions[function].name.span;
            self.on_path(name, switch, |this| -> Result<()> {
                let mark = this.next;
                cases.push((function.address(), this.emit(Op::Case, name)));
                let mut value =
                    this.invoke_pointed_to(function, arguments.clone(), target, span)?;
                if this.types.is_reference(returns) {
                    value = this.address_of(value, span)?;
                }
                if let Some(result) = result.filter(|_| target.is_none()) {
                    this.write(result, value, span)?;
                }
                naming.push(this.leave(LeaveForm::Return, span));
                this.next = mark;
                Ok(())
            })
        })?;
        let default = self.on_path(span, switch, |this| {
            let (case, holds) = (this.emit(Op::Case, span), this.constant_operand(0));
            this.emit(
                Op::Assert {
                    holds,
                    is_stray_call: true,
                },
                span,
            );
            case
        });
        cases.sort_unstable();
        self.program.code[switch as usize].op = Op::Switch {
            ty: Scalar::U64,
            value,
            cases: cases.into(),
            default,
            join: 0,
            is_call: true,
        };
        self.join(&naming, span);
        self.result_in(result, span)
    }

    /// A lambda that has become a pointer captures nothing, so any object does for it.
    fn invoke_pointed_to(
        &mut self,
        function: FunctionId,
        mut arguments: Vec<Value>,
        target: Option<Value>,
        span: Span,
    ) -> Result<Value> {
        if self.module.functions[function].has_object {
            let object = self.dereference(Value::constant(Scalar::U64, 0), Type::INT, span)?;
            arguments.insert(0, object);
        }
        self.invoke(function, arguments, target, span)
    }
}
