//! Calls, which are inlined unless the function calls itself.

use super::expr::unconverted;
use super::gotos::Labels;
use super::holding::Kept;
use super::lives::{FullExpression, Life};
use super::stmt::{Exit, may_end};
use super::*;
use crate::cuda::MAX_NESTING;
use crate::diagnostic::Limit;
use crate::ir::{LeaveForm, ScopeForm};

/// How deep, and how often, a formula may call itself on constants before it is left to the run.
const DEEPEST_FOLD: usize = 100;
const MOST_FOLDS: usize = 20_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Outlet {
    #[default]
    Kernel,
    Inlined,
    /// A function of the built-in headers that only picks an object, as `std::move` does.
    Picks,
    Routine,
}

/// The function whose body is being lowered.
#[derive(Default)]
pub struct Frame<'a> {
    pub outlet: Outlet,
    pub returns_early: bool,
    /// Where its result goes. That of a reference is an address.
    pub result: Option<Value>,
    pub named_result: Option<LocalId>,
    /// The instructions that name the join at its end.
    pub returns: Vec<Pc>,
    /// What was in use when it picked its object.
    pub picked_at: Option<Watermark>,
    pub breaks: Vec<Exit>,
    pub continues: Vec<Exit>,
    pub labels: Labels<'a>,
    pub lives: Vec<Life>,
    pub full: FullExpression,
}

impl Frame<'_> {
    pub fn of(body: &Body, outlet: Outlet, result: Option<Value>) -> Box<Self> {
        Box::new(Self {
            outlet,
            returns_early: body.returns_early,
            result,
            named_result: body.result,
            ..Self::default()
        })
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn is_passed_as_place(&self, ty: Type) -> bool {
        self.types.is_reference(ty) || self.has_identity(ty)
    }

    pub(super) fn returns_of(&self, function: FunctionId) -> Type {
        self.module.functions[function]
            .returns
            .unwrap_or(Type::VOID)
    }

    /// Objects as they are, and numbers still to be read and converted.
    pub(super) fn arguments(&mut self, written: &[Expr]) -> Result<Vec<Value>> {
        let mut held = Vec::with_capacity(written.len());
        for argument in written {
            let (value, kept) = if argument.is_place() {
                (self.place(argument)?, Kept::Address)
            } else if self.types.is_object(argument.ty) && !objects::borrows(argument) {
                (self.expr(argument)?, Kept::Address)
            } else {
                (self.expr(unconverted(argument))?, Kept::Contents)
            };
            held.push(self.hold(argument, value, kept)?);
        }
        Ok(held.into_iter().map(|it| self.release(it)).collect())
    }

    /// An object that has identity is built at `target`.
    #[inline(never)]
    pub(super) fn any_call(&mut self, expr: &ExprNode, target: Option<Value>) -> Result<Value> {
        match &expr.kind {
            ExprKind::Call(function, written) => self
                .arguments(written)
                .and_then(|it| self.invoke(*function, it, target, expr.span)),
            ExprKind::CallPointer(pointer, written) => {
                self.call_pointer(pointer, written, target, expr)
            }
            _ => unreachable!("it is no call"),
        }
    }

    pub(super) fn construct(
        &mut self,
        function: FunctionId,
        object: Value,
        written: &[Expr],
        span: Span,
    ) -> Result<()> {
        let mut arguments = self.arguments(written)?;
        arguments.insert(0, object);
        self.invoke(function, arguments, None, span).map(drop)
    }

    #[inline(never)]
    pub(super) fn invoke(
        &mut self,
        function: FunctionId,
        arguments: Vec<Value>,
        target: Option<Value>,
        span: Span,
    ) -> Result<Value> {
        let (body, returns) = (self.body_of(function)?, self.returns_of(function));
        self.keep_in_memory(returns);
        if self.is_routine(function, body, &arguments) {
            return self.call_routine(function, arguments, target, span);
        } else if self.inlining.len() > MAX_NESTING as usize + 8 {
            bail!(Limit::Nesting => span, "calls are nested deeper than the limit of {MAX_NESTING}"; "shorten the chain that leads to this");
        } else if self.budget.skips(function) {
            return self.stand_in(returns);
        }
        let before = self.size();
        self.inlining.push(function);
        let result = self.nested(Weight::Node, span, |this| {
            this.inline(function, body, arguments, target, span)
        })?;
        self.inlining.pop();
        if !body.is_formula {
            self.note_size(function, before);
        }
        Ok(result)
    }

    /// A formula may call itself on constants, and still be inlined.
    fn is_routine(&mut self, function: FunctionId, body: &Body, arguments: &[Value]) -> bool {
        let is_open = self.inlining.contains(&function);
        let folds = body.is_formula && arguments.iter().all(|it| it.is_constant());
        if is_open && folds {
            self.routines.folds += 1;
            if self.inlining.len() > DEEPEST_FOLD || self.routines.folds > MOST_FOLDS {
                self.needs.insert(Need::Unfolded(function));
            }
        }
        if folds && !self.needs(Need::Unfolded(function)) {
            return false;
        } else if is_open || folds {
            self.needs.insert(Need::Routine(function));
        }
        self.needs(Need::Routine(function))
    }

    /// Where the result of a call goes.
    pub(super) fn room_for(
        &mut self,
        returns: Type,
        target: Option<Value>,
        span: Span,
    ) -> Result<Option<Value>> {
        if target.is_some() || returns.is_void() {
            Ok(target)
        } else {
            self.temporary(returns, span).map(Some)
        }
    }

    /// What a call gives, from where its result went.
    pub(super) fn result_in(&mut self, result: Option<Value>, span: Span) -> Result<Value> {
        match result {
            Some(address) if self.types.is_reference(address.ty) => {
                self.dereference(address, self.types.referred(address.ty), span)
            }
            _ => Ok(result.map_or(Value::VOID, Value::joined)),
        }
    }

    fn inline(
        &mut self,
        function: FunctionId,
        body: &'a Body,
        mut arguments: Vec<Value>,
        target: Option<Value>,
        span: Span,
    ) -> Result<Value> {
        let (has_object, returns) = (
            self.module.functions[function].has_object,
            self.returns_of(function),
        );
        if has_object {
            arguments[0] = self.pin(arguments[0], span);
        }
        let room = self.next;
        let result = self.room_for(returns, target, span)?;
        self.next = room.after_one();
        let is_library = self.module.functions[function].name.span == LIBRARY;
        let outlet = if is_library && self.types.is_reference(returns) && !body.returns_early {
            Outlet::Picks
        } else {
            Outlet::Inlined
        };
        let shadowed: Vec<_> = body
            .parameters
            .iter()
            .map(|it| self.bindings[it.index()])
            .collect();
        let (outer_frame, outer_call) = (
            std::mem::replace(&mut self.frame, Frame::of(body, outlet, result)),
            self.call,
        );
        self.scoped(|this| {
            this.enter(function, body, arguments, span)?;
            let scope = body.returns_early.then(|| this.open(ScopeForm::Call, span));
            this.frame.returns.extend(scope);
            this.block(&body.statements, body.closing_brace)?;
            if body.returns_early {
                let naming = std::mem::take(&mut this.frame.returns);
                this.join(&naming, body.closing_brace);
            }
            Ok(())
        })?;
        let frame = std::mem::replace(&mut self.frame, outer_frame);
        self.call = outer_call;
        for (parameter, value) in body.parameters.iter().zip(shadowed) {
            self.bindings[parameter.index()] = value;
        }
        if let (Some(mark), Some(object)) = (frame.picked_at, frame.result) {
            self.next = mark;
            return Ok(object);
        }
        self.result_in(frame.result, span)
    }

    /// Passing arguments belongs to the caller, but the parameters to the function.
    fn enter(
        &mut self,
        function: FunctionId,
        body: &Body,
        arguments: Vec<Value>,
        span: Span,
    ) -> Result<()> {
        let (function, mut call) = (&self.module.functions[function], self.call);
        if function.name.span != LIBRARY {
            let line = self.sources.line_of(self.nesting.place.start);
            self.program.calls.push(ir::Call {
                function: function.name.text.to_string(),
                line,
                parent: call,
            });
            call = Some(self.program.calls.len() as u32 - 1);
        }
        let first_variable = self.program.variables.len();
        for (index, (&parameter, argument)) in body.parameters.iter().zip(arguments).enumerate() {
            if index == 0 && function.has_object {
                self.bind(parameter, argument);
            } else {
                self.bind_parameter(parameter, argument, body.is_formula, span)?;
            }
        }
        self.call = call;
        for variable in &mut self.program.variables[first_variable..] {
            variable.call = call;
        }
        self.unset_result(body, span);
        Ok(())
    }

    /// A lane that runs off the end has no result.
    pub(super) fn unset_result(&mut self, body: &Body, span: Span) {
        if let Some(At::Register(dst)) = self
            .frame
            .result
            .map(|it| it.at)
            .filter(|_| may_end(&body.statements))
        {
            self.emit(Op::Undefine { dst }, span);
        }
    }

    #[inline(never)]
    pub(super) fn return_statement(&mut self, given: Option<&ExprNode>, span: Span) -> Result<()> {
        let mark = self.next;
        self.begin(span);
        if let Some(given) = given.filter(|_| self.frame.named_result.is_none()) {
            self.fully(given, |this| this.give_result(given, span))?;
        }
        self.end_lives(0, true, span)?;
        if self.frame.outlet == Outlet::Kernel {
            self.emit(Op::Exit { explicit: true }, span);
        } else if self.frame.returns_early {
            let pc = self.leave(LeaveForm::Return, span);
            self.frame.returns.push(pc);
        }
        self.next = mark;
        Ok(())
    }

    fn give_result(&mut self, given: &ExprNode, span: Span) -> Result<()> {
        let Some(result) = self.frame.result else {
            return self.expr(given).map(drop);
        };
        let value = if self.frame.outlet == Outlet::Picks {
            self.frame.result = Some(self.place(given)?);
            self.frame.picked_at = Some(self.next);
            return Ok(());
        } else if self.has_identity(result.ty) {
            return self.build(result, given);
        } else if self.types.is_reference(result.ty) {
            self.place(given).and_then(|it| self.address_of(it, span))?
        } else {
            self.expr(given)?
        };
        if value.is_constant() && !self.frame.returns_early && self.frame.outlet == Outlet::Inlined
        {
            self.frame.result = Some(Value::new(result.ty, value.at));
            return Ok(());
        }
        self.write(result, value, span).map(drop)
    }
}
