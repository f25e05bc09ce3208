//! The body of a called function, which is always inlined.

use super::*;
use crate::cuda::{MAX_NESTING, types};
use crate::ir::{LeaveForm, ScopeForm};

/// How the function being inlined hands back its result.
pub(super) struct Returning<'a> {
    function: &'a Function,
    early: bool,
    /// Where room was left for the result, whose type `auto` may still be deciding.
    room: Watermark,
    result: Option<Value>,
    leaves: Vec<Pc>,
}

pub(super) fn body_of(function: &Function) -> Result<&Body> {
    match &function.body {
        Some(body) => body.as_ref().map_err(Error::clone),
        None => {
            bail!(function.name.span, "`{}` is declared, but never defined", function.name.text; "copy its body into this file")
        }
    }
}

/// A `constexpr` function that is one `return`: on constants, it folds to a constant.
pub(super) fn is_formula(function: &Function) -> bool {
    function.is_constexpr
        && matches!(&function.body, Some(Ok(body)) if body.statements.len() == 1 && !body.returns_early)
}

impl<'a> Lowerer<'a> {
    /// Notes that a call starts. A formula may call itself on constants; where that is ruled out, a zero stands in.
    pub(super) fn enter(
        &mut self,
        function: &'a Function,
        arguments: &[Value],
        span: Span,
    ) -> Result<Option<Value>> {
        let mut outer = self
            .inlining
            .iter()
            .filter(|(outer, _)| std::ptr::eq(*outer, function))
            .peekable();
        if outer.peek().is_some()
            && self.is_dead
            && is_formula(function)
            && declare::auto_in(&function.returns).is_none()
        {
            let ty = self.resolve(&function.returns)?.ty;
            return Ok(Some(if ty.scalar().is_some() {
                Value::new(ty, Location::Constant(0))
            } else {
                self.temporary(ty, span)?
            }));
        }
        let folds = is_formula(function) && arguments.iter().all(|it| it.is_constant());
        if !folds && outer.any(|(_, instance)| *instance == self.frame.instance) {
            bail!(
                ErrorKind::Unsupported => span,
                "recursion is not supported: `{}` calls itself", function.name.text;
                "write it as a loop"
            );
        }
        if self.inlining.len() > MAX_NESTING as usize + 8 {
            bail!(
                Limit::Nesting => span,
                "calls are nested deeper than the limit of {MAX_NESTING}";
                "shorten the chain that leads to this"
            );
        }
        self.inlining.push((function, self.frame.instance.clone()));
        Ok(None)
    }

    pub(super) fn inline_or_count(
        &mut self,
        function: &'a Function,
        declarations: &[&'a Function],
        arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        const LARGE: usize = 4000;
        let key = (key_of(function), self.frame.instance.clone());
        if let Some(&size) = self.sizes.as_ref().and_then(|sizes| sizes.get(&key)) {
            self.skipped += size;
            return match self.resolve(&function.returns)?.ty {
                Type::Void => Ok(Value::void()),
                ty => self.temporary(ty, span),
            };
        }
        let size = |this: &Self| {
            [
                this.program.code.len(),
                this.work / emit::WORK_PER_INSTRUCTION,
            ]
            .map(|it| it + this.skipped)
        };
        let (before, result) = (
            size(self),
            self.inline(function, declarations, arguments, span)?,
        );
        let grown = size(self)[0]
            .saturating_sub(before[0])
            .max(size(self)[1] - before[1]);
        let is_plain = !is_formula(function)
            && !matches!(
                function.returns.kind,
                TypeKind::Auto | TypeKind::Reference(_)
            );
        if let Some(sizes) = self.sizes.as_mut().filter(|_| is_plain && grown >= LARGE) {
            sizes.insert(key, grown);
        }
        Ok(result)
    }

    fn inline(
        &mut self,
        function: &'a Function,
        declarations: &[&'a Function],
        arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let (body, room, mut call) = (body_of(function)?, self.next, self.call);
        if function.name.span != LIBRARY {
            let (function, line) = (
                function.name.text.to_string(),
                self.sources.line_of(self.place.start),
            );
            self.program.calls.push(ir::Call {
                function,
                line,
                parent: call,
            });
            call = Some(self.program.calls.len() as u32 - 1);
        }
        self.next = room.after_one();
        self.frame.returning = Some(Returning {
            function,
            early: body.returns_early,
            room,
            result: None,
            leaves: Vec::new(),
        });
        self.scoped(|this| {
            let (first_variable, mut arguments) =
                (this.program.variables.len(), arguments.into_iter());
            for (index, parameter) in function.parameters.iter().enumerate() {
                let default = overloads::default_argument(function, declarations, index);
                let argument = match (arguments.next(), default) {
                    (Some(given), _) => given,
                    (None, Some(default)) => this.expr(default)?,
                    (None, None) => Value::void(),
                };
                this.bind_parameter(parameter, argument, span)?;
            }
            // Passing arguments belongs to the caller, but the parameters to the function.
            this.call = call;
            this.program.variables[first_variable..]
                .iter_mut()
                .for_each(|variable| variable.call = call);
            let scope = body.returns_early.then(|| {
                this.emit(
                    Op::Scope {
                        join: 0,
                        form: ScopeForm::Call,
                    },
                    span,
                )
            });
            this.initialize_fields(function, body)?;
            this.statements(&body.statements)?;
            if let Some(scope) = scope {
                let mut naming = this
                    .frame
                    .returning
                    .as_ref()
                    .map_or(Vec::new(), |it| it.leaves.clone());
                naming.push(scope);
                this.join(&naming, body.closing_brace);
            }
            Ok(())
        })?;
        match self
            .frame
            .returning
            .take()
            .and_then(|returning| returning.result)
        {
            Some(result) if function.returns.is_reference() => self.dereference(result, span),
            Some(result) => Ok(expr::joined(result)),
            None if declare::auto_in(&function.returns).is_some()
                || self.resolve(&function.returns)?.ty == Type::Void =>
            {
                Ok(Value::void())
            }
            None => {
                bail!(body.closing_brace, "`{}` never returns its value", function.name.text; "end it with a `return`")
            }
        }
    }

    /// Its body is inlined where it is called, so it can use the registers of what it captures.
    pub(super) fn lambda(
        &mut self,
        closure: &'a Struct,
        captures: &[(Name, bool)],
        span: Span,
    ) -> Result<Value> {
        let outer = self.frame.instance.clone();
        self.frame.instance += &format!("{};", self.structs.len());
        let ty = self.lay_out(closure, Vec::new())?;
        self.frame.instance = outer;
        let index = self.structs.len() - 1;
        let seen = self.structs[index].names.len();
        for (name, is_copied) in captures {
            self.work += 1 + self.structs[index].names.len() / 16;
            let Some(Binding::Value(mut value)) = self.local(name) else {
                continue;
            };
            if self.structs[index].names[seen..]
                .iter()
                .any(|known| known.0 == *name)
            {
                continue;
            }
            let is_shared = self
                .space_of(&value)
                .is_some_and(|space| space != Space::Local);
            if *is_copied && !is_shared && !value.is_constant() {
                let copy = self.temporary(value.ty.clone(), span)?;
                match value.ty {
                    Type::Array(..) => self.copy(&copy, &value, span)?,
                    _ => _ = self.write(&copy, value, span)?,
                }
                value = copy;
            }
            self.structs[index]
                .names
                .push((name.clone(), Binding::Value(value)));
        }
        self.temporary(ty, span)
    }

    /// What a constructor does before its body.
    fn initialize_fields(&mut self, function: &'a Function, body: &'a Body) -> Result<()> {
        let (Some(object), Some(index)) = (self.frame.this.clone(), self.frame.owner) else {
            return Ok(());
        };
        if types::unqualified(&function.name.text) != &*self.structs[index].name {
            return Ok(());
        }
        let object = object
            .typed(Type::Struct(index, self.structs[index].name.clone()))
            .read_only_if(false);
        let given_for = |name: &str| {
            body.initializers
                .iter()
                .find(|it| &*it.0.text == name)
                .map(|(_, value)| value)
        };
        if let Some(given) = given_for(&self.structs[index].name)
            && let ExprKind::List(items) = &given.kind
        {
            let arguments = self.arguments(items)?;
            return self.construct(&object, arguments, given.span);
        }
        let (mut inherited, mut base_name) = (0, Name::default());
        if let Some(base @ Type::Struct(parent, _)) = self.structs[index].base.clone() {
            (inherited, base_name) = (
                self.structs[parent].fields.len(),
                self.structs[parent].name.clone(),
            );
            self.initialize_member(&object.clone().typed(base), given_for(&base_name), function)?;
        }
        if let Some((name, _)) = body
            .initializers
            .iter()
            .find(|(name, _)| name.text != base_name && self.field(&object, &name.text).is_none())
        {
            bail!(name.span, "{:#} has no field `{}`", object.ty, name.text; "check its spelling");
        }
        for field in &self.structs[index].fields.clone()[inherited..] {
            let part = object.part(field.ty.clone(), field.offset);
            self.initialize_member(&part, given_for(&field.name).or(field.default), function)?;
        }
        Ok(())
    }

    fn initialize_member(
        &mut self,
        part: &Value,
        given: Option<&'a Expr>,
        constructor: &Function,
    ) -> Result<()> {
        match given {
            Some(given) => self.initialize(part, given),
            None => self.initialize_by_default(part, constructor.name.span),
        }
    }

    pub(super) fn return_statement(&mut self, given: Option<&'a Expr>, span: Span) -> Result<()> {
        let mark = self.next;
        self.begin(span);
        let Some(mut returning) = self.frame.returning.take() else {
            if let Some(given) = given
                && self.expr(given)?.ty != Type::Void
            {
                bail!(given.span, "a kernel cannot return a value"; "write the result through a pointer");
            }
            self.emit(Op::Exit { explicit: true }, span);
            return Ok(());
        };
        if let Some(value) = self.returned_value(returning.function, given, span)? {
            let target = match returning.result.take() {
                _ if !returning.early && value.is_constant() => None,
                Some(target) => Some(target),
                None => {
                    let now = std::mem::replace(&mut self.next, returning.room);
                    let target = self.temporary(value.ty.clone(), span)?;
                    self.next = now;
                    Some(target)
                }
            };
            returning.result = Some(match target {
                Some(target) => self.write(&target, value, span)?,
                None => value,
            });
        }
        if returning.early {
            returning.leaves.push(self.emit(
                Op::Leave {
                    join: 0,
                    form: LeaveForm::Return,
                },
                span,
            ));
        }
        (self.frame.returning, self.next) = (Some(returning), mark);
        Ok(())
    }

    /// As the function's own type or, for a reference, as an address.
    fn returned_value(
        &mut self,
        function: &'a Function,
        given: Option<&'a Expr>,
        span: Span,
    ) -> Result<Option<Value>> {
        let (name, returns) = (&function.name.text, &function.returns);
        let declared = if declare::auto_in(returns).is_some() {
            None
        } else {
            Some(self.resolve(returns)?.ty)
        };
        let value = match (given, declared) {
            (None, None | Some(Type::Void)) => return Ok(None),
            (None, Some(ty)) => {
                bail!(span, "`{name}` must return {ty:#}"; "put the value after `return`")
            }
            (Some(given), _) if returns.is_reference() => self
                .place(given)
                .and_then(|place| self.address_of(place, span))?,
            (Some(given), Some(Type::Void)) => match &self.expr(given)?.ty {
                Type::Void => Value::void(),
                other => {
                    bail!(given.span, "`{name}` is `void`, so it cannot return a value"; "declare it as returning `{other}`")
                }
            },
            (Some(given), Some(ty)) => self.value_of(&ty, given)?,
            (Some(given), None) => self
                .expr(given)
                .and_then(|value| self.cast(value.clone(), &value.decayed_type(), span))?,
        };
        if matches!(&value.ty, Type::Struct(_, name) if &**name == LAMBDA) {
            bail!(
                ErrorKind::Unsupported => span,
                "returning a lambda is not supported";
                "return a struct with an `operator()`"
            );
        }
        Ok(Some(value).filter(|value| value.ty != Type::Void))
    }
}
